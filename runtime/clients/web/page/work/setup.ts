// Everything that the user has chosen, as a game for the library and as a link.
import type { Game, Options } from "../engine/protocol";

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
}

const LINK_VERSION = 1;
const PARAM_PREFIX = "param.";
const PARAM_NAME = /^(?!\d)[\w\u0080-\uffff]+$/;

export function newSetup(name: string, text: string): Setup {
  const plain = name.replace(/\.game$/, "").replace(/[^\p{L}\p{N}_]+/gu, "_");
  const choices = { misere: false, query: "", bound: "", outcomes: false };
  return { name: plain.slice(0, 60) || "game", text, params: new Map(), ...choices };
}

/** A text that begins with `# four.game`, as the tutorial's do, names itself. */
export function nameOf(text: string, otherwise: string): string {
  return /^#\s*([\p{L}\p{N}_]{1,60})\.game[ \t]*(?:\n|$)/u.exec(text)?.[1] ?? otherwise;
}

export function fileName(setup: Setup): string {
  return `${setup.name}.game`;
}

export function gameOf(setup: Setup): Game {
  const { text, misere, params } = setup;
  return { file: fileName(setup), text, misere, params: [...params] };
}

export function hasSameRules(one: Setup, other: Setup): boolean {
  return JSON.stringify(gameOf(one)) === JSON.stringify(gameOf(other));
}

/** What `table` and `plot` share. A query brings its own range. */
export function rangeOptions({ query, bound, outcomes }: Setup): Options {
  return { query, to: query ? "" : bound, outcomes };
}

export function toFragment(setup: Setup): string {
  const fields = new URLSearchParams({
    v: String(LINK_VERSION),
    length: String(setup.text.length),
    name: setup.name,
  });
  for (const [name, value] of setup.params) fields.set(PARAM_PREFIX + name, value);
  if (setup.misere) fields.set("misere", "1");
  if (setup.outcomes) fields.set("outcomes", "1");
  if (setup.query) fields.set("query", setup.query);
  if (setup.bound) fields.set("to", setup.bound);
  fields.set("game", setup.text);
  // Mail and chat programs leave final punctuation out of a link.
  return fields.toString().replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`);
}

export interface Link {
  setup: Setup;
  example?: string;
  /** What is left of a game may well compile, and be another game. */
  isCut: boolean;
  /** It may mean things that this page does not know of. */
  isNewer: boolean;
}

/** A link has the text of its game, or else the name of an example. */
export function fromFragment(fragment: string): Link | undefined {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const text = fields.get("game");
  const example = text === null ? (fields.get("example") ?? undefined) : undefined;
  if (text === null && example === undefined) return undefined;
  const setup = newSetup(example ?? fields.get("name") ?? "", text ?? "");
  for (const [key, value] of fields) {
    const name = key.slice(PARAM_PREFIX.length);
    if (key.startsWith(PARAM_PREFIX) && PARAM_NAME.test(name)) setup.params.set(name, value);
  }
  setup.misere = fields.get("misere") === "1";
  setup.outcomes = fields.get("outcomes") === "1";
  setup.query = fields.get("query") ?? "";
  setup.bound = fields.get("to") ?? "";
  const isCut = setup.text.length < Number(fields.get("length"));
  return { setup, example, isCut, isNewer: Number(fields.get("v")) > LINK_VERSION };
}
