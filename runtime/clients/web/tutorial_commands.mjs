// What the page does in place of each command of the tutorial.
import { parseArgs } from "node:util";

/** @import { Action, Game } from "./page/course/lessons" */

/** `columns` and `output` only lay the answer out, which the page does in its own way. */
const FLAGS = /** @type {const} */ ({
  to: { type: "string" },
  use: { type: "string" },
  misere: { type: "boolean" },
  outcomes: { type: "boolean" },
  columns: { type: "string" },
  output: { type: "string", short: "o" },
});

/** @type {Record<string, { view: Action["view"], takesPosition?: true, phrase: string }>} */
const COMMANDS = {
  play: { view: "play", takesPosition: true, phrase: "play GAME from POSITION" },
  graph: { view: "graph", takesPosition: true, phrase: "the graph of GAME from POSITION" },
  explain: { view: "why", takesPosition: true, phrase: "explain POSITION in GAME" },
  solve: { view: "why", takesPosition: true, phrase: "explain POSITION in GAME" },
  table: { view: "table", phrase: "the table of GAME" },
  period: { view: "table", phrase: "the period of GAME" },
  check: { view: "check", phrase: "check GAME" },
};

/**
 * Gives undefined for a command that the page has no equal of.
 * @param {string} line
 * @param {(name: string) => Game} findGame
 * @returns {Action | undefined}
 */
export function readCommand(line, findGame) {
  // In the page the student makes the moves that `printf` types.
  const words = line.replace(/^printf '[^']*' \| (?=grundy play )/, "").match(/'[^']*'|\S+/g) ?? [];
  if (words.some((word) => /^[^']*[|<>;&$="]/.test(word))) return undefined;
  const args = words.map((word) => word.replaceAll("'", ""));
  const { values, positionals } = parseArgs({ args, options: FLAGS, strict: false });
  const [program, name = "", file, ...rest] = positionals;
  const [command, position] = [COMMANDS[name], rest.join(" ")];
  const isKnown = program === "grundy" && Object.keys(values).every((flag) => flag in FLAGS);
  if (!isKnown || !command || !file || !command.takesPosition !== !position) return undefined;

  const game = { ...findGame(file) };
  if (game.exercise && Object.keys(values).length > 0) return undefined; // its switches are the student's
  if (values.use) game.text += `\nuse ${values.use}\n`;
  const title = game.exercise ? `Exercise ${game.exercise}` : `${game.name}.game`;
  const label = [
    command.phrase.replace("GAME", title).replace("POSITION", position),
    values.to ? ` up to ${values.to}` : "",
    values.misere ? ", under misère play" : "",
  ].join("");
  const bound = String(values.to ?? "");
  const choices = { bound, misere: !!values.misere, outcomes: !!values.outcomes };
  return { label, view: command.view, game, position, choices };
}
