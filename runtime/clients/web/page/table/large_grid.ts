// A grid that is too large to hold. Its cells are all of one size, so the box can scroll over the
// whole of it while only those near the view are worked out and drawn.
import { launch, type Lane } from "../engine/lane";
import { element } from "../frame/dom";
import type { Setup } from "../work/setup";
import { drawCell, drawTable, heading, valueText, type Cell } from "./cell";
import type { CellBox } from "./cell_box";
import { askForPart, CORNER, type Area, type Axis, type Part } from "./source";

/** Browsers lay out nothing that is longer than some millions of pixels. */
export const LONGEST_SIDE = 50_000;
const MARGIN = 8;
/** Work that is replaced takes with it all that its worker had learnt, so it is given a chance. */
const PATIENCE_MS = 1500;

const placeOf = (line = 0, column = 0): string => `${line},${column}`;
const range = (first: number, length: number) => Array.from({ length }, (_, i) => first + i);

function keyOn({ first, is_truth }: Axis, offset: bigint): string {
  const key = BigInt(first) + offset;
  return String(is_truth ? key > 0n : key);
}

/** The keys of the axes at their setting of this number, where the last changes fastest. */
function keysOf(axes: Axis[], index: number): string {
  let rest = BigInt(index);
  const keys = [];
  for (const axis of [...axes].reverse()) {
    keys.unshift(keyOn(axis, rest % BigInt(axis.size)));
    rest /= BigInt(axis.size);
  }
  return keys.join(", ");
}

const widthOf = (axis: Axis): number =>
  Math.max(keyOn(axis, 0n).length, keyOn(axis, BigInt(axis.size) - 1n).length);

const sizeOf = (axes: Axis[]): number => axes.reduce((size, it) => size * Number(it.size), 1);

/** Whether some of it lies beyond the reach of the scroll bars. */
export function isTooLong(axes: Axis[]): boolean {
  return Math.max(sizeOf(axes.slice(0, -1)), sizeOf(axes.slice(-1))) > LONGEST_SIDE;
}

function contains(outer: Area, inner: Area): boolean {
  return (
    outer.top <= inner.top &&
    outer.left <= inner.left &&
    outer.top + outer.lines >= inner.top + inner.lines &&
    outer.left + outer.columns >= inner.left + inner.columns
  );
}

export class LargeGrid {
  private readonly sheet = element("div", "sheet");
  private readonly variables: string[];
  private readonly down: Axis[];
  private readonly across: Axis[];
  private readonly lines: number;
  private readonly columns: number;
  private readonly ended = new AbortController();
  private readonly resizes = new ResizeObserver(() => {
    this.follow();
  });
  private cells = new Map<string, Cell>();
  /** Of the longest text in a column, in characters. */
  private width: number;
  private drawn: Area;
  private asked: Area;
  private askedAt = 0;

  /** `onPart` is told of each later answer, which may have an error or other grounds. */
  constructor(
    private readonly box: CellBox,
    private readonly lane: Lane,
    private readonly setup: Setup,
    corner: Part,
    private readonly onPart: (part: Part) => void,
  ) {
    this.variables = corner.variables;
    [this.down, this.across] = [corner.axes.slice(0, -1), corner.axes.slice(-1)];
    this.lines = Math.min(sizeOf(this.down), LONGEST_SIDE);
    this.columns = Math.min(sizeOf(this.across), LONGEST_SIDE);
    this.width = Math.max(...this.across.map(widthOf));
    this.asked = this.drawn = this.clip(CORNER, 0);
    this.take(corner);
    box.holder.scrollTo(0, 0);
    box.holder.addEventListener("scroll", this.follow, { signal: this.ended.signal });
    this.resizes.observe(box.holder);
  }

  /** It stays as it is drawn, and asks for no more. */
  end(): void {
    this.ended.abort();
    this.resizes.disconnect();
  }

  private clip(area: Area, margin: number): Area {
    const top = Math.max(0, Math.min(area.top - margin, this.lines - 1));
    const left = Math.max(0, Math.min(area.left - margin, this.columns - 1));
    const lines = Math.min(area.top + area.lines + margin, this.lines) - top;
    const columns = Math.min(area.left + area.columns + margin, this.columns) - left;
    return { top, lines, left, columns };
  }

  private cellSize(): { width: number; height: number } {
    return this.sheet.querySelector("td")?.getBoundingClientRect() ?? { width: 0, height: 0 };
  }

  /** Undefined while the table is hidden. */
  private view(): Area | undefined {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.box.holder;
    const { width, height } = this.cellSize();
    if (width === 0) return undefined;
    return {
      top: Math.round(scrollTop / height),
      lines: Math.ceil(clientHeight / height),
      left: Math.round(scrollLeft / width),
      columns: Math.ceil(clientWidth / width),
    };
  }

  /** The headings keep up with the view at once, and the values as soon as they can. */
  private readonly follow = (): void => {
    const view = this.view();
    if (!view || this.ended.signal.aborted) return;
    if (!contains(this.drawn, this.clip(view, 2))) {
      this.drawn = this.clip(view, MARGIN);
      this.draw();
    }
    if (contains(this.asked, this.drawn)) return;
    if (!this.lane.isBusy || performance.now() - this.askedAt >= PATIENCE_MS) launch(this.fetch());
  };

  private async fetch(): Promise<void> {
    this.asked = this.drawn;
    this.askedAt = performance.now();
    const impatience = setTimeout(this.follow, PATIENCE_MS + 1);
    const part = await askForPart(this.lane, this.setup, this.asked).finally(() => {
      clearTimeout(impatience);
    });
    this.take(part);
    this.onPart(part);
    this.follow();
  }

  /** A longer value widens every column, and the same column stays at the left. */
  private take({ rows }: Part): void {
    const { holder } = this.box;
    const [{ scrollLeft }, before] = [holder, this.cellSize().width];
    this.cells = new Map(rows.map((cell) => [placeOf(cell.line, cell.column), cell]));
    this.width = Math.max(this.width, ...rows.map((cell) => valueText(cell).length));
    this.draw();
    const growth = this.cellSize().width / before;
    if (before > 0 && growth > 1.01) holder.scrollLeft = scrollLeft * growth;
  }

  private draw(): void {
    const { top, lines, left, columns } = this.drawn;
    const names = `${this.variables.slice(0, -1).join(", ")} \\ ${this.variables.at(-1) ?? ""}`;
    const keyWidth = this.down.reduce((sum, axis) => sum + widthOf(axis) + 2, -2);
    const measures = {
      ...{ top, left, lines: this.lines, columns: this.columns, drawn: columns },
      ...{ letters: this.width, "key-letters": Math.max(keyWidth, names.length) },
    };
    for (const [name, count] of Object.entries(measures)) {
      this.sheet.style.setProperty(`--grid-${name}`, String(count));
    }
    const rows = range(top, lines).map((line) => [
      heading(keysOf(this.down, line), "row"),
      ...range(left, columns).map((column) => {
        const place = placeOf(line, column);
        return drawCell(this.cells.get(place), this.variables, place);
      }),
    ]);
    const titles = [names, ...range(left, columns).map((column) => keysOf(this.across, column))];
    const view = this.view();
    const table = drawTable("grid", titles, rows);
    this.box.show(table, placeOf(view?.top, view?.left), this.sheet);
  }
}
