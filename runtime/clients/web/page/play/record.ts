// What is kept of a match: enough to play it again. Its form is a stored format.
import { newSetup, type Setup } from "../work/setup";

export interface MatchRecord {
  version: 1;
  /** The rules that it began with. */
  name: string;
  text: string;
  params: [string, string][];
  misere: boolean;
  start: string;
  first: string;
  /** For each of the player's moves, the lines that made it. */
  turns: string[][];
  /** Where those lead. */
  position: string;
}

export function newRecord(setup: Setup, start: string, first: string): MatchRecord {
  const { name, text, params, misere } = setup;
  return {
    version: 1,
    name,
    text,
    params: [...params],
    misere,
    start,
    first,
    turns: [],
    position: start,
  };
}

export function setupOf({ name, text, params, misere }: MatchRecord): Setup {
  return { ...newSetup(name, text), params: new Map(params), misere };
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
    [it.params, it.turns].every(isTable)
  );
}
