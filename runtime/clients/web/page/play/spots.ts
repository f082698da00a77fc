// The names of what can be touched in a drawing, and what a move does to those things.
import type { Value } from "../engine/answers";
import type { Cell, Edge, Move, Sight, Take } from "./scene";

export type Spot = string;
export type Effects = Map<Spot, "changed" | "cut">;

export const partSpot = (part: number): Spot => `part ${part}`;
export const stoneSpot = (part: number, row: number, index: number): Spot =>
  `stone ${part} ${row} ${index}`;
export const cellSpot = (picture: number, [row, column]: Cell): Spot =>
  `cell ${picture} ${row} ${column}`;

/** Unlike its notation, this tells the text "1" from the number. */
export function nameKey(name: Value): string {
  if (Array.isArray(name)) return `[${name.map(nameKey).join()}]`;
  return typeof name === "string" ? JSON.stringify(name) : String(name);
}

export const vertexSpot = (picture: number, name: Value): Spot =>
  `vertex ${picture} ${nameKey(name)}`;

export function edgeSpot(sight: Sight, picture: number, edge: Edge): Spot {
  const drawn = sight.drawing?.[picture];
  const ends = edge.map(nameKey);
  return `edge ${picture} ${(drawn?.type === "graph" && drawn.directed ? ends : ends.sort()).join(" ")}`;
}

/** A cut lies to the left of its stone. */
export function effectsOfTakes(part: number, takes: Take[]): Effects {
  const effects: Effects = new Map();
  for (const [row, from, to] of takes) {
    if (from === to) effects.set(stoneSpot(part, row, from), "cut");
    for (let i = from; i < to; i++) effects.set(stoneSpot(part, row, i), "changed");
  }
  return effects;
}

export function effectsOf(sight: Sight, { part, takes, touches }: Move): Effects {
  if (takes) return effectsOfTakes(part, takes);
  if (!touches) return new Map([[partSpot(part), "changed"]]);
  const { picture, cells = [], vertices = [], edges = [] } = touches;
  const spots = [
    ...cells.map((cell) => cellSpot(picture, cell)),
    ...vertices.map((name) => vertexSpot(picture, name)),
    ...edges.map((edge) => edgeSpot(sight, picture, edge)),
  ];
  return new Map(spots.map((spot) => [spot, "changed"]));
}
