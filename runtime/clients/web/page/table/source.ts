// Asks the library for the table's cells.
import { parseAnswer, type Grounds, type Integer } from "../engine/answers";
import type { Lane } from "../engine/lane";
import { Status, type Problem } from "../engine/protocol";
import { gameOf, rangeOptions, type Setup } from "../work/setup";
import type { Cell } from "./cell";

export const MOST_CELLS = 5000;
/** For a table whose size the user did not choose. */
const BRIEF_SECONDS = 1;
const BRIEFER_SECONDS = 0.4;

export interface Axis {
  first: Integer;
  size: Integer;
  is_truth: boolean;
}

/** A rectangle of a large grid. */
export interface Area {
  top: number;
  lines: number;
  left: number;
  columns: number;
}

export const CORNER: Area = { top: 0, lines: 40, left: 0, columns: 40 };

/** The answer to `cells`. A failure leaves the rows that came before it, and no grounds. */
export interface Part extends Grounds {
  variables: string[];
  /** Only a large grid has them, and its rows are then those of one area. */
  axes: Axis[];
  rows: Cell[];
  has_more?: boolean;
  period?: Integer | null;
  status: number;
  problems: Problem[];
  /** The bound, if the usual one was too slow. */
  cutAt?: number;
}

export async function askForPart(
  lane: Lane,
  setup: Setup,
  area = CORNER,
  seconds?: number,
): Promise<Part> {
  const counts = Object.entries({ ...area, limit: MOST_CELLS });
  const options = rangeOptions(setup);
  for (const [name, count] of counts) options[name] = String(count);
  const question = { game: gameOf(setup), name: "cells", options, seconds };
  const { status, out, problems } = await lane.run(question);
  const answer = parseAnswer(out) as Partial<Part>;
  return { variables: [], axes: [], rows: [], ...answer, status, problems };
}

/** A table of the usual size may be slow. It then grows from nothing, for as long as is quick. */
export async function askForStart(lane: Lane, setup: Setup, usualBound: number): Promise<Part> {
  if (setup.query || setup.bound) return askForPart(lane, setup);
  const whole = await askForPart(lane, setup, CORNER, BRIEF_SECONDS);
  if (whole.status !== Status.limit) return whole;
  let best: Part | undefined;
  for (let bound = 1; bound < usualBound; bound = Math.ceil(bound * 1.5)) {
    const smaller = { ...setup, bound: String(bound) };
    const next = await askForPart(lane, smaller, CORNER, BRIEFER_SECONDS);
    if (next.status !== Status.answered) break;
    best = { ...next, cutAt: bound };
  }
  return best?.rows.length ? best : askForPart(lane, setup);
}
