// WebAssembly has 32-bit sizes and pointers, and must still say what the native program says.
import assert from "node:assert/strict";
import { inWasm, natively } from "./wasm.mjs";

const sameAs = (commands) => async () => {
  for (const [words, lines] of commands) {
    assert.deepEqual(await inWasm(words, lines), natively(words, lines), words.join(" "));
  }
};
const each = (...lines) => sameAs(lines.map((line) => [line.split("|")]));

export const tests = {
  "parity: each solver": each(
    "period|kayles",
    "period|subtraction|S=2,5,7",
    "table|0.6|--to|3000|--summary",
    "table|wythoff|--to|40|--json",
    "table|cutting",
    "solve|chomp",
    "solve|notakto",
    "table|kayles|--misere|--to|12",
    "table|traffic",
    "solve|coin_row|4 7 2 9 5 2",
    "table|nim_pass",
    "plot|wythoff",
    "check|bash",
  ),

  "parity: numbers beyond 32 bits": each(
    "solve|nim|4294967296|4294967297|9223372036854775807",
    "explain|lasker|1e18",
    "solve|kayles|4294967301",
    "solve|wythoff|4294967296|6949403065",
    "eval|nim|[len(0..2**32), (0..2**40)[2**32 + 1], bits(2**62 + 2**33), isqrt(2**62)]",
    "eval|nim|2**62 * 2",
  ),

  "parity: a dialogue": sameAs([
    [
      ["play", "nim", "3 4 5", "--json"],
      ["2", "hint", "undo"],
    ],
  ]),

  async "a count beyond 32 bits meets the memory limit, and does not wrap round"() {
    const queries = [
      "len(reversed(0..2**32))",
      "len([1] * (2**32 + 1))",
      "sg(nim(1) * (2**32 + 1))",
      "len((0..2**32 - 1) + [5])",
      "len(successors([[0, 2**32]]))",
    ];
    for (const query of queries) {
      const { status, err } = await inWasm(["eval", "nim", query]);
      assert.equal(status, natively(["eval", "nim", query]).status, query);
      assert.match(err, /error: /, query);
    }
  },

  async "an endless table is cut off, and stays JSON"() {
    const { status, out } = await inWasm(["table", "nim", "n for n in 0..1e18", "--json"]);
    const { rows, error } = JSON.parse(out);
    assert.equal(status, 3);
    assert.deepEqual(rows[1000], [1000, 1000]);
    assert.match(error.message, /too long/);
  },
};
