// One value of the table, and the button that shows it.
import { showValue, type Value } from "../engine/answers";
import { element, shorten } from "../frame/dom";

/** A row of the answer to `cells`. */
export interface Cell {
  keys: Value[];
  value: Value;
  /** These three are there if the value is that of a game. The params are the query's own. */
  position?: string;
  losing?: boolean;
  params?: Record<string, string>;
  /** Its place in a large grid. */
  line?: number;
  column?: number;
}

const LONGEST_TEXT = 60;
const LONGEST_TITLE = 200;

const cellsOfButtons = new WeakMap<EventTarget, Cell>();

export function cellOf(target: EventTarget | null): Cell | undefined {
  return target ? cellsOfButtons.get(target) : undefined;
}

export function valueText(cell: Cell): string {
  return shorten(showValue(cell.value), LONGEST_TEXT);
}

function titleOf({ keys, position, params = {} }: Cell, variables: string[]): string {
  if (!position)
    return keys.map((key, i) => `${variables[i] ?? ""} = ${showValue(key)}`).join(", ");
  return [position, ...Object.entries(params).map((param) => param.join(" = "))].join(", ");
}

/** The button's `value` is `place`, by which the cell is found again when it is drawn anew. */
export function drawCell(cell: Cell | undefined, variables: string[], place: string): HTMLElement {
  if (!cell) return element("td");
  const text = valueText(cell);
  const made = element("button", cell.losing ? "cell losing" : "cell", text);
  made.value = place;
  made.tabIndex = -1;
  made.title = shorten(titleOf(cell, variables), LONGEST_TITLE);
  made.ariaLabel = `${made.title}: ${text}${cell.losing ? ", losing" : ""}`;
  cellsOfButtons.set(made, cell);
  return element("td", "", made);
}

export function heading(text: string, scope: "row" | "col"): HTMLElement {
  const made = element("th", "", shorten(text, LONGEST_TEXT));
  made.scope = scope;
  return made;
}

export function drawTable(className: string, titles: string[], rows: Node[][]): HTMLElement {
  const head = element("tr", "", ...titles.map((title) => heading(title, "col")));
  const body = element("tbody", "", ...rows.map((row) => element("tr", "", ...row)));
  return element("table", className, element("thead", "", head), body);
}
