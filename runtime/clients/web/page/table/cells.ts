// Lays out a table: one variable as a folded sequence, two as a grid, anything else as rows.
import { showValue, type Value } from "../engine/answers";
import { element, shorten, type Content } from "../frame/dom";

export interface Cell {
  keys: Value[];
  value: Value;
  isLosing: boolean;
  /** Where the value is that of a game. */
  position?: string;
}

const LONGEST_TEXT = 60;
const WIDEST_GRID = 200;

function heading(text: string, scope: "row" | "col"): HTMLElement {
  const made = element("th", "", shorten(text, LONGEST_TEXT));
  made.scope = scope;
  return made;
}

/** Undefined unless both are numbers. */
function difference(a: Value | undefined, b: Value | undefined): number | undefined {
  const isWhole = (value: unknown) => typeof value === "number" || typeof value === "bigint";
  return isWhole(a) && isWhole(b) ? Number(BigInt(a) - BigInt(b)) : undefined;
}

export function isSequence(variables: string[], cells: Cell[]): boolean {
  const first = cells[0]?.keys[0];
  return variables.length === 1 && cells.every(({ keys }, i) => difference(keys[0], first) === i);
}

/** The values that one variable takes, in order. */
function axis(cells: Cell[], index: number): string[] {
  const keys = new Map(cells.map(({ keys }) => [showValue(keys[index] ?? ""), keys[index]]));
  return [...keys].sort(([, a], [, b]) => difference(a, b) ?? 0).map(([text]) => text);
}

export class Layout {
  constructor(
    private readonly variables: string[],
    private readonly cells: Cell[],
  ) {}

  /** Each cell's button holds its index in `value`. */
  draw(columns: number): HTMLElement {
    if (isSequence(this.variables, this.cells)) return this.sequence(columns);
    return (this.variables.length === 2 ? this.grid() : undefined) ?? this.rows();
  }

  private cell(index: number | undefined): HTMLElement {
    const cell = index === undefined ? undefined : this.cells[index];
    if (!cell) return element("td");
    const text = shorten(showValue(cell.value), LONGEST_TEXT);
    const keys = cell.keys.map((key, i) => `${this.variables[i] ?? ""} = ${showValue(key)}`);
    const made = element("button", cell.isLosing ? "cell losing" : "cell", text);
    made.value = String(index);
    made.tabIndex = index === 0 ? 0 : -1;
    made.title = shorten(cell.position ?? keys.join(", "), 200);
    made.ariaLabel = `${made.title}: ${text}${cell.isLosing ? ", losing" : ""}`;
    return element("td", "", made);
  }

  private table(className: string, titles: string[], rows: Content[][]): HTMLElement {
    const head = element("tr", "", ...titles.map((title) => heading(title, "col")));
    const body = element("tbody", "", ...rows.map((row) => element("tr", "", ...row)));
    return element("table", className, element("thead", "", head), body);
  }

  private sequence(columns: number): HTMLElement {
    const offsets = Array.from({ length: Math.min(columns, this.cells.length) }, (_, i) => i);
    const rows = [];
    for (let start = 0; start < this.cells.length; start += columns) {
      const title = heading(showValue(this.cells[start]?.keys[0] ?? ""), "row");
      rows.push([title, ...offsets.map((offset) => this.cell(start + offset))]);
    }
    return this.table("sequence", [...this.variables, ...offsets.map((i) => `+${i}`)], rows);
  }

  /** Undefined if it would be mostly empty, or if two rows of the table would share a square. */
  private grid(): HTMLElement | undefined {
    const down = axis(this.cells, 0);
    const across = axis(this.cells, 1);
    const at = new Map(this.cells.map(({ keys }, i) => [keys.map(showValue).join("\n"), i]));
    const isSparse = down.length * across.length > 4 * this.cells.length;
    if (isSparse || at.size < this.cells.length || across.length > WIDEST_GRID) return undefined;
    const rows = down.map((row) => [
      heading(row, "row"),
      ...across.map((column) => this.cell(at.get(`${row}\n${column}`))),
    ]);
    return this.table("grid", [this.variables.join(" \\ "), ...across], rows);
  }

  private rows(): HTMLElement {
    const rows = this.cells.map(({ keys }, i) => [
      ...keys.map((key) => heading(showValue(key), "row")),
      this.cell(i),
    ]);
    return this.table("rows", [...this.variables, "value"], rows);
  }
}

const STEPS: Partial<Record<string, [down: number, across: number]>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** The table is one stop for Tab, and the arrows move within it, passing over blanks. */
export function navigateCells(holder: HTMLElement): void {
  holder.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    holder.querySelector('.cell[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
  holder.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const from = document.activeElement?.closest("td");
    const table = from?.closest("table");
    if (!step || !from || !table || event.altKey) return;
    event.preventDefault();
    const row = from.closest("tr")?.rowIndex ?? 0;
    for (let i = 1; ; i++) {
      const next = table.rows[row + i * step[0]]?.cells[from.cellIndex + i * step[1]];
      next?.querySelector("button")?.focus();
      if (!next || next.contains(document.activeElement)) return;
    }
  });
}
