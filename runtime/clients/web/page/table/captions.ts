// The words above and below the cells.
import { showValue, type Outline } from "../engine/answers";
import { element, note } from "../frame/dom";
import { showFieldProblems } from "../frame/problems";
import type { Cell } from "./cell";
import { isTooLong, LONGEST_SIDE } from "./large_grid";
import { MOST_CELLS, type Part } from "./source";

const BASES = {
  search: "Computed from the rules",
  period: "From a period that a theorem proves",
  formula: "From the file’s formula, which is tested but not proved",
};

/** A table gives its basis last, so one that breaks off has none. */
const UNKNOWN_BASIS = "These may come from the file’s formula, which is not proved.";

export function sampleQuery({ kind }: Outline): string {
  if (!kind) return "n * n for n in 0..40";
  if (kind.is_sequence) return `${kind.name}(2 * n) for n in 0..40`;
  return `g for g in options(${kind.sample})`;
}

/** For a game that has no table of its own. */
export function advice({ kind }: Outline): Node {
  if (!kind) return note("There is no game yet. Start with a line like position heap(n).");
  const query = element("code", "", `g for g in options(${kind.sample})`);
  const signature = element("code", "", kind.signature);
  return note("The positions of ", signature, " have no order. Type a query like ", query, ".");
}

export function legend(outline: Outline, cells: Cell[], subject: string | undefined): HTMLElement {
  const mark = (text: string): HTMLElement => element("span", "cell losing", text);
  const texts = cells.map((cell) => showValue(cell.value));
  if (!cells.some((cell) => cell.position)) return note("The values of the query.");
  const shown = subject ? note(element("code", "", subject), ": ") : note();
  if (texts.some((text) => /^[PND]$/.test(text))) {
    const draw = texts.includes("D") ? ", and draws at D" : "";
    shown.append("The player to move loses at ", mark("P"), ` and wins at N${draw}.`);
  } else if (outline.is_scoring) {
    shown.append("The lead that the player to move can force.");
  } else {
    const draw = texts.some((text) => text.startsWith("∞")) ? ", and draws at an ∞ without 0" : "";
    shown.append("Sprague-Grundy values. The player to move loses at ", mark("0"), `${draw}.`);
  }
  shown.append(" Click one to see why.");
  return shown;
}

function cuts({ cutAt, has_more, axes }: Part): string[] {
  return [
    cutAt && `Beyond ${cutAt} it is slow. Fill in “up to” to go further.`,
    has_more && `Only the first ${MOST_CELLS} values are shown. A query can start further on.`,
    isTooLong(axes) && `It scrolls over the first ${LONGEST_SIDE} rows and columns only.`,
  ].filter((text) => typeof text === "string");
}

function grounds({ rows, axes, basis, symmetry }: Part, outline: Outline): string[] {
  if (rows.length === 0) return basis && axes.length === 0 ? ["The table has no rows."] : [];
  if (!basis) return outline.has_formula ? [UNKNOWN_BASIS] : [];
  return [`${BASES[basis]}${symmetry ? ", using the file’s symmetry" : ""}.`];
}

export function notes(part: Part, outline: Outline): Node[] {
  const texts = [...cuts(part), ...grounds(part, outline)];
  return [...showFieldProblems(part.problems), ...texts.map((text) => note(text))];
}
