// Everything that the user has chosen, and the game that it makes for the library.
import type { Game, Options } from "../engine/protocol";

const LONGEST_SLIP = 20;

export interface Setup {
  /** Of the file, without .game. */
  name: string;
  text: string;
  /** Only those that override the file. */
  params: Map<string, string>;
  misere: boolean;
  query: string;
  bound: string;
  outcomes: boolean;
  /** It came in a link that lacked its end. What is left may well compile, and be another game. */
  isCut: boolean;
}

export function newSetup(name: string, text: string): Setup {
  const plain = name.replace(/\.game$/, "").replace(/[^\p{L}\p{N}_]+/gu, "_");
  const choices = { misere: false, query: "", bound: "", outcomes: false, isCut: false };
  return { name: nameOf(text, plain.slice(0, 60) || "game"), text, params: new Map(), ...choices };
}

/** A text that begins with `# four.game`, as the tutorial's do, names itself. */
export function nameOf(text: string, otherwise: string): string {
  return /^#\s*([\p{L}\p{N}_]{1,60})\.game[ \t]*(?:\n|$)/u.exec(text)?.[1] ?? otherwise;
}

export function renamed(setup: Setup, typed: string): Setup {
  const { name } = newSetup(typed, "");
  const own = nameOf(setup.text, "");
  return { ...setup, name, text: own ? setup.text.replace(own, name) : setup.text };
}

/** Whether one change took away most of a text, as pasting another game over it does. */
export function isWipedOut(old: string, now: string): boolean {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return old.length - head - tail > Math.max(LONGEST_SLIP, old.length / 3);
}

export function fileName(setup: Setup): string {
  return `${setup.name}.game`;
}

export function gameOf(setup: Setup): Game {
  const { text, misere, params } = setup;
  return { file: fileName(setup), text, misere, params: [...params] };
}

/** Params are set in order, and one may follow another. These come last, as a query's do. */
export function withParams(setup: Setup, last: [name: string, typed: string][]): Setup {
  const others = [...setup.params].filter(([name]) => last.every(([it]) => it !== name));
  return { ...setup, params: new Map([...others, ...last]) };
}

export function hasSameRules(one: Setup, other: Setup): boolean {
  return JSON.stringify(gameOf(one)) === JSON.stringify(gameOf(other));
}

/** What `table` and `plot` share. A query brings its own range. */
export function rangeOptions({ query, bound, outcomes }: Setup): Options {
  return { query, to: query ? "" : bound, outcomes };
}
