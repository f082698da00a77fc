// The JSON of `graph`, as docs/graph.md describes it.
import type { Grounds, Integer } from "../engine/answers";

export interface GraphMove {
  label: string | null;
  to_id: number;
  wins?: boolean;
  score?: Integer;
  best?: boolean;
}

export interface GraphPosition {
  id: number;
  position: string;
  outcome: "P" | "N" | "D" | null;
  sg: Integer | null;
  infinite?: Integer[] | null;
  margin?: Integer;
  depth: number;
  cut: boolean;
  moves: GraphMove[];
}

export interface GameGraph extends Grounds {
  start: string;
  positions: GraphPosition[];
  complete: boolean;
}
