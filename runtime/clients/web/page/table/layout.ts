// Lays out a table: one variable as a folded sequence, two as a grid, anything else as rows.
import { showValue, type Value } from "../engine/answers";
import { drawCell, drawTable, heading, type Cell } from "./cell";

/** Undefined unless both are numbers. */
function difference(a: Value | undefined, b: Value | undefined): number | undefined {
  const isWhole = (value: unknown) => typeof value === "number" || typeof value === "bigint";
  return isWhole(a) && isWhole(b) ? Number(BigInt(a) - BigInt(b)) : undefined;
}

/** The values that one variable takes, in order. */
function axis(cells: Cell[], index: number): string[] {
  const keys = new Map(cells.map(({ keys }) => [showValue(keys[index] ?? ""), keys[index]]));
  return [...keys].sort(([, a], [, b]) => difference(a, b) ?? 0).map(([text]) => text);
}

export class Layout {
  /** Whether the values run over consecutive numbers. */
  readonly isSequence: boolean;

  constructor(
    private readonly variables: string[],
    private readonly cells: Cell[],
  ) {
    const first = cells[0]?.keys[0];
    this.isSequence =
      variables.length === 1 && cells.every(({ keys }, i) => difference(keys[0], first) === i);
  }

  draw(columns: number): HTMLElement {
    if (this.isSequence) return this.sequence(columns);
    return (this.variables.length === 2 ? this.grid() : undefined) ?? this.rows();
  }

  private cell(index = -1): HTMLElement {
    return drawCell(this.cells[index], this.variables, String(index));
  }

  private sequence(columns: number): HTMLElement {
    const offsets = Array.from({ length: Math.min(columns, this.cells.length) }, (_, i) => i);
    const rows = [];
    for (let start = 0; start < this.cells.length; start += columns) {
      const title = heading(showValue(this.cells[start]?.keys[0] ?? ""), "row");
      rows.push([title, ...offsets.map((offset) => this.cell(start + offset))]);
    }
    return drawTable("sequence", [...this.variables, ...offsets.map((i) => `+${i}`)], rows);
  }

  /** Undefined if it would be mostly empty, or if two rows of the table would share a square. */
  private grid(): HTMLElement | undefined {
    const down = axis(this.cells, 0);
    const across = axis(this.cells, 1);
    const at = new Map(this.cells.map(({ keys }, i) => [keys.map(showValue).join("\n"), i]));
    const isSparse = down.length * across.length > 4 * this.cells.length;
    if (isSparse || at.size < this.cells.length) return undefined;
    const rows = down.map((row) => [
      heading(row, "row"),
      ...across.map((column) => this.cell(at.get(`${row}\n${column}`))),
    ]);
    return drawTable("grid", [this.variables.join(" \\ "), ...across], rows);
  }

  /** A lone position has no variable, and is shown as it was understood. */
  private rows(): HTMLElement {
    const lone = this.variables.length === 0 ? this.cells[0]?.position : undefined;
    const rows = this.cells.map(({ keys }, i) => [
      ...(lone ? [lone] : keys).map((key) => heading(showValue(key), "row")),
      this.cell(i),
    ]);
    return drawTable("rows", [...(lone ? ["position"] : this.variables), "value"], rows);
  }
}
