// What is kept of a match: enough to take it up again. Its form is a stored format.
import type { Options } from "../engine/protocol";
import { newSetup, type Setup } from "../work/setup";
import type { Ply, Scene } from "./scene";

export interface MatchRecord {
  version: 1;
  /** The rules that it began with. */
  name: string;
  text: string;
  params: [string, string][];
  misere: boolean;
  start: string;
  first: string;
  /** Both players' moves, each as its part, score, result and perhaps label. */
  plies: string[][];
  /** Where those lead. */
  position: string;
  /** The match that this one cut short, until the player has made a move. */
  previous?: MatchRecord;
}

export function newRecord(setup: Setup, start: string, first: string): MatchRecord {
  const { name, text, params, misere } = setup;
  const rules = { name, text, params: [...params], misere };
  return { version: 1, ...rules, start, first, plies: [], position: start };
}

function fieldsOf({ part, score = 0, result, label }: Ply): string[] {
  const labels = label === result ? [] : [label.replaceAll("\n", " ")];
  return [String(part), String(score), result, ...labels];
}

export function recordAt(record: MatchRecord, { history, position, can_undo }: Scene): MatchRecord {
  const previous = can_undo ? undefined : record.previous;
  return { ...record, plies: history.map(fieldsOf), position, previous };
}

export function setupOf({ name, text, params, misere }: MatchRecord): Setup {
  return { ...newSetup(name, text), params: new Map(params), misere };
}

export function optionsOf({ start, first, plies }: MatchRecord): Options {
  const history = plies.map((fields) => fields.join("\t")).join("\n");
  return { position: start, first, pointer: true, history };
}

const isText = (it: unknown): boolean => typeof it === "string";
const isTable = (it: unknown): boolean =>
  Array.isArray(it) && it.every((row) => Array.isArray(row) && row.every(isText));

export function isRecord(saved: unknown): saved is MatchRecord {
  const it = (saved ?? {}) as Partial<Record<keyof MatchRecord, unknown>>;
  return (
    it.version === 1 &&
    typeof it.misere === "boolean" &&
    [it.name, it.text, it.start, it.first, it.position].every(isText) &&
    [it.params, it.plies].every(isTable) &&
    (it.previous === undefined || isRecord(it.previous))
  );
}
