// The box that holds the cells: which one is picked, which has the focus, and the keys.
import { markCurrent } from "../frame/dom";
import { cellOf, type Cell } from "./cell";

const STEPS: Partial<Record<string, [down: number, across: number]>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** The arrows pass over blanks. */
function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const from = document.activeElement?.closest("td");
  const table = from?.closest("table");
  if (!step || !from || !table || event.altKey) return;
  event.preventDefault();
  const row = from.closest("tr")?.rowIndex ?? 0;
  for (let i = 1; ; i++) {
    const next = table.rows[row + i * step[0]]?.cells[from.cellIndex + i * step[1]];
    const button = next?.querySelector("button");
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (!next || button) return;
  }
}

export class CellBox {
  private picked?: string;

  /** `onPick` returns whether the cell is to be marked. */
  constructor(
    readonly holder: HTMLElement,
    onPick: (cell: Cell) => boolean,
  ) {
    holder.addEventListener("keydown", moveFocus);
    holder.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.enterAt(target);
    });
    holder.addEventListener("click", ({ target }) => {
      const cell = cellOf(target);
      if (target instanceof HTMLButtonElement && cell && onPick(cell)) this.pick(target.value);
    });
  }

  pick(place?: string): void {
    this.picked = place;
    markCurrent(this.holder, this.find(place));
  }

  /**
   * Keeps the mark and the focus; where no cell had that, Tab enters at `entry`. A `sheet` holds the
   * table and stays in the box, so that scrolling is not disturbed.
   */
  show(table?: HTMLElement, entry?: string, sheet?: HTMLElement): void {
    const hadFocus = this.holder.contains(document.activeElement);
    const focused = this.holder.querySelector<HTMLButtonElement>(":focus")?.value;
    if (sheet && !sheet.isConnected) this.holder.replaceChildren(sheet);
    (sheet ?? this.holder).replaceChildren(table ?? "");
    this.pick(this.picked);
    const stop = this.find(focused) ?? this.find(entry) ?? this.holder.querySelector("button");
    this.holder.tabIndex = stop || !table ? -1 : 0;
    if (stop) this.enterAt(stop);
    if (hadFocus) (stop ?? this.holder).focus({ preventScroll: true });
  }

  private find(place?: string): HTMLButtonElement | null {
    return place ? this.holder.querySelector(`[value="${place}"]`) : null;
  }

  /** The table is one stop for Tab. */
  private enterAt(button: HTMLElement): void {
    this.holder.querySelector('.cell[tabindex="0"]')?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
  }
}
