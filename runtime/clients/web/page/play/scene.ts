// A match in the library's JSON, as docs/play.md and docs/drawing.md describe it.
import type { Integer, Value } from "../engine/answers";

export type Cell = [row: number, column: number];
export type Edge = [from: Value, to: Value];

export interface Grid {
  type: "board" | "text";
  parts: number[];
  height: number;
  width: number;
  cells: [row: number, column: number, mark: string, part: number | null][];
}

export interface Network {
  type: "graph";
  parts: number[];
  directed: boolean;
  vertices: Value[];
  weights: Integer[];
  edges: Edge[];
}

export interface Heaps {
  part: number;
  look: "stones" | "pins";
  rows: { name: string; count: Integer; drawn: number }[];
}

/** A position, with all that is needed to draw it. */
export interface Sight {
  parts: string[];
  drawing?: (Grid | Network)[];
  origins: number[];
  heaps: Heaps[];
}

export interface Touches {
  picture: number;
  cells?: Cell[];
  chosen?: Cell[];
  vertices?: Value[];
  edges?: Edge[];
}

export type Take = [row: number, from: number, to: number];

export interface Move {
  label: string;
  caption: string | null;
  bindings: Record<string, Value>;
  to: string;
  part: number;
  result: string;
  score?: Integer;
  touches?: Touches;
  takes?: Take[];
  exact?: boolean;
  mirrors?: boolean;
}

export type Player = "human" | "computer";

export interface Ply extends Move {
  player: Player;
}

export interface Scene extends Sight {
  position: string;
  convention: string;
  over: boolean;
  draw: boolean;
  scores: Record<Player, Integer> | null;
  history: Ply[];
  moves: Move[];
  moves_complete: boolean;
  choice: boolean;
  can_undo: boolean;
  message: string | null;
  hint: Move | null;
  faced?: Sight;
}

/** A move, and the lines that make the library play it. */
export interface Offer {
  move: Move;
  lines: string[];
}

export function offersOf(scene: Scene, ...linesBefore: string[]): Offer[] {
  return scene.moves.map((move, i) => ({ move, lines: [...linesBefore, String(i + 1)] }));
}
