// What the library tells a client that draws a match.
import assert from "node:assert/strict";
import { example, send } from "./wasm.mjs";

/** The rows that are left when a move's `takes` are lifted from the picture, without empty ones. */
function rowsLeft(rows, takes) {
  const left = rows.flatMap(({ count }, i) => {
    const [, from, to] = takes.find(([row]) => row === i) ?? [i, count, count];
    return [from, count - to];
  });
  return left.filter(Boolean).sort();
}

export const tests = {
  async "match: the stones that a move takes leave the numbers of its result"() {
    const starts = {
      nim: "3 9",
      kayles: "9",
      grundy: "11",
      lasker: "7",
      dawson: "10",
      wythoff: "4 6",
      moore: "2 2 5",
      ends: "3 1 4",
      euclid: "5 17",
    };
    for (const [name, position] of Object.entries(starts)) {
      const options = { position, pointer: true };
      const { out } = await send({ game: await example(name), name: "play", options });
      const { moves, heaps } = JSON.parse(out);
      assert(moves.length > 1, name);
      for (const { part, takes, result } of moves) {
        const numbers = (result.match(/\d+/g) ?? []).map(Number).filter(Boolean).sort();
        assert.deepEqual(rowsLeft(heaps[part].rows, takes), numbers, `${name}: ${result}`);
      }
    }
  },

  async "match: in every example the hint is what is played, and a match is taken up as it was left"() {
    const play = async (job) => {
      const { out, status, problems } = await send(job);
      assert.equal(status, 0, `${job.game?.file}: ${problems.at(-1)?.message}`);
      return JSON.parse(out);
    };
    const told = ({ position, scores, heaps, drawing, history }) => [
      position,
      scores,
      heaps,
      drawing,
      history.map((it) => [it.player, it.label, it.to]),
    ];
    // Grundy's game from 53 is at the edge of the adviser's effort, so it may change its mind.
    const starts = {
      grundy: "53",
      pebbles: "1 3 6",
      ring: "2 0 3",
      kayles: "9",
      coin_row: "4 7 2 9 5 2",
      nim_pass: "3 4 5",
    };
    for (const { name } of JSON.parse((await send({ name: "examples" })).out).examples) {
      const game = await example(name);
      const { has_start, kind } = JSON.parse((await send({ game, name: "outline" })).out);
      const options = {
        position: starts[name] ?? (has_start ? "start" : kind.sample),
        pointer: true,
      };
      if ((await play({ game, name: "play", options })).over) continue;
      const { hint } = await play({ line: "hint" });
      const left = await play({ line: "as hinted" });
      assert.equal(left.history[0].to, hint.to, name);
      const history = left.history
        .map((it) => [it.part, it.score ?? 0, it.result, it.label].join("\t"))
        .join("\n");
      const again = await play({ game, name: "play", options: { ...options, history } });
      assert.deepEqual(told(again), told(left), name);
    }
  },
};
