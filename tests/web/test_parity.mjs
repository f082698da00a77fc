// WebAssembly has 32-bit sizes and pointers, and must still say what the native program says.
import assert from "node:assert/strict";
import { example, inWasm, natively, send } from "./wasm.mjs";

const ask = async (name, game, options, { format, ...choices } = {}) => ({
  game: await example(game, choices),
  name,
  options,
  format,
});

async function assertSame(question, lines) {
  const what = JSON.stringify([question.name, question.game.file, question.options]);
  const reply = await inWasm(question, lines);
  assert.notEqual(reply.out, "", what);
  assert.deepEqual(reply, natively(question, lines), what);
}

const each =
  (...cases) =>
  async () => {
    for (const words of cases) await assertSame(await ask(...words));
  };

export const tests = {
  "parity: each solver": each(
    ["period", "kayles"],
    ["period", "subtraction", {}, { params: [["S", "2,5,7"]] }],
    ["table", "officers", { to: "3000" }],
    ["table", "wythoff", { to: "40" }],
    ["table", "cutting"],
    ["solve", "chomp"],
    ["solve", "notakto"],
    ["table", "kayles", { to: "12" }, { misere: true }],
    ["table", "traffic"],
    ["solve", "coin_row", { position: "4 7 2 9 5 2" }],
    ["table", "nim_pass"],
    ["look", "dawson"],
    ["plot", "wythoff", {}, { format: "svg" }],
    ["plot", "hackenbush", {}],
    ["check", "bash", {}, { format: "text" }],
  ),

  "parity: numbers beyond 32 bits": each(
    ["solve", "nim", { position: "4294967296 4294967297 9223372036854775807" }],
    ["explain", "lasker", { position: "1e18" }],
    ["solve", "kayles", { position: "4294967301" }],
    ["solve", "wythoff", { position: "4294967296 6949403065" }],
    ["eval", "nim", { query: "[len(0..2**32), (0..2**40)[2**32 + 1], isqrt(2**62)]" }],
    ["eval", "nim", { query: "bits(2**62 + 2**33)" }],
    ["eval", "nim", { query: "2**62 * 2" }],
  ),

  async "parity: a match"() {
    await assertSame(await ask("play", "nim", { position: "3 4 5" }), ["2", "hint", "undo"]);
  },

  async "a count beyond 32 bits meets the memory limit, and does not wrap round"() {
    const queries = [
      "len(reversed(0..2**32))",
      "len([1] * (2**32 + 1))",
      "sg(nim(1) * (2**32 + 1))",
      "len((0..2**32 - 1) + [5])",
      "len(successors([[0, 2**32]]))",
    ];
    for (const query of queries) {
      const question = await ask("eval", "nim", { query });
      const { status, problems } = await send(question);
      assert.equal(status, natively(question).status, query);
      assert.equal(problems[0].severity, "error", query);
    }
  },

  async "an endless table is cut off, and stays JSON"() {
    const question = await ask("table", "nim", { query: "n for n in 0..1e18" });
    const { status, out, problems } = await send(question);
    assert.equal(status, 3);
    assert.deepEqual(JSON.parse(out).rows[1000], [1000, 1000]);
    assert.match(problems[0].message, /too long/);
    assert.equal((await send({ ...question, options: { to: "3" } })).status, 0);
  },

  async "a game that is kept warns as before, and gives way to other params"() {
    const text = "param m = 1\nparam S = [1,000]\nposition h(n)\n  move -> h(0) for k in 1..m";
    const game = { file: "h.game", text, misere: false, params: [] };
    const question = { game, name: "eval", options: { query: "m" } };
    const first = await send(question);
    assert.equal(first.problems[0].severity, "warning");
    assert.deepEqual(await send(question), first);
    const other = await send({ ...question, game: { ...game, params: [["m", "77"]] } });
    assert.match(other.out, /77/);
    assert.deepEqual(await send(question), first);
  },

  async "hints name the page's controls, and no flag"() {
    const endless = "position h(n)\n  move -> h(n + 1)";
    const game = { file: "h.game", text: endless, misere: false, params: [] };
    const cases = [
      [await ask("explain", "nim", { position: "1000" }, { format: "text" }), /“every move”/],
      [await ask("table", "nim", { to: "-1" }), /“up to”/],
      [await ask("table", "nim", { query: "n for n in 0..3", outcomes: true }), /“P \/ N”/],
      [await ask("eval", "traffic", { query: "sg(car(5))" }), /`Explain` and `Table`/],
      [await ask("eval", "nim", { query: "len(reversed(0..1e9))" }), /ask for less/],
      [{ ...(await ask("table", "officers", { to: "1e7" })), seconds: 0.01 }, /ask for less/],
      [{ game, name: "explain", options: { position: "1" }, format: "text" }, /"hint":"[^;]+"/],
      [await ask("prove", "kayles", {}), /`Guess` may find one/],
      [await ask("look", "bash", {}, { params: [["m", "@"]] }), /"hint":"an empty list/],
      [{ game: { ...game, text: "use nimm" }, name: "look" }, /name one of the examples/],
    ];
    for (const [question, words] of cases) {
      const { out, problems } = await send(question);
      const said = question.format ? out + JSON.stringify(problems) : JSON.stringify(problems);
      assert.match(said, words);
      assert.doesNotMatch(said, /--[a-z]|patient/);
    }
  },
};
