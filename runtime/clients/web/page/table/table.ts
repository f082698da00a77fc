// The live table.
import type { Outline } from "../engine/answers";
import { Lane } from "../engine/lane";
import { isError } from "../engine/protocol";
import { box, field, note } from "../frame/dom";
import { stoppedNote } from "../frame/stop";
import type { Bench, Compiled, Panel, Subject } from "../panel";
import { onExplained } from "../why/subject";
import { withParams, type Setup } from "../work/setup";
import { advice, legend, notes, sampleQuery } from "./captions";
import type { Cell } from "./cell";
import { CellBox } from "./cell_box";
import { Fold } from "./fold";
import { LargeGrid } from "./large_grid";
import { Layout } from "./layout";
import { PeriodPanel } from "./period";
import { askForStart, type Part } from "./source";

/** A table as it first came. Nothing that is done to it afterwards changes this. */
interface Shown {
  setup: Setup;
  cells: Cell[];
  layout: Layout;
}

/** Positions with text or games in them cannot be listed, but those next to the start can. */
function withUsualQuery(setup: Setup, outline: Outline): Setup {
  const needsOne = !setup.query && outline.has_start && outline.kind?.bound === null;
  return needsOne ? { ...setup, query: "game for game in [start] + options(start)" } : setup;
}

const hasOwnParams = (cell: Cell): boolean => Object.keys(cell.params ?? {}).length > 0;

export class TablePanel implements Panel {
  private readonly lane = new Lane(() => {
    if (box("table").ariaBusy) this.clear(stoppedNote());
    else box("table-notes").replaceChildren(note("Stopped. Scroll elsewhere to go on."));
  });
  private readonly box = new CellBox(box("cells"), (cell) => this.explain(cell));
  private readonly fold = new Fold(() => {
    this.box.show(this.shown?.layout.draw(this.fold.columns));
  });
  private readonly periods: PeriodPanel;
  private outline?: Outline;
  private filling?: Promise<unknown>;
  private shown?: Shown;
  private grid?: LargeGrid;
  private picked?: Subject;

  constructor(private readonly bench: Bench) {
    this.periods = new PeriodPanel(bench, (period) => {
      this.fold.offer(period);
    });
    onExplained((subject) => {
      if (subject !== this.picked) this.box.pick();
    });
  }

  /** The start; else an early position, if possible a won one. */
  async sample(size: number): Promise<string> {
    await this.filling;
    if (this.outline?.has_start) return "start";
    const suits = (cell: Cell): boolean => !hasOwnParams(cell) && (cell.column ?? 0) <= size;
    const count = (size + 1) * (this.isSequence ? 1 : size);
    const cells = this.shown?.cells.filter(suits).slice(0, count) ?? [];
    const won = cells.filter((cell) => !cell.losing).at(-1) ?? cells.at(-1);
    return won?.position ?? this.outline?.kind?.sample ?? "";
  }

  restart(): void {
    this.box.pick();
  }

  drop(): void {
    this.grid?.end();
    this.lane.drop();
    this.periods.drop();
    box("table").ariaBusy = box("period").ariaBusy = "true";
  }

  clear(...reason: Node[]): void {
    box("table").ariaBusy = box("period").ariaBusy = null;
    this.empty();
    box("table-notes").replaceChildren(...reason);
    this.periods.hide();
  }

  async update({ setup, outline }: Compiled): Promise<void> {
    this.outline = outline;
    field("bound").placeholder = String(outline.kind?.bound ?? "");
    field("bound").disabled = setup.query !== "";
    field("query").placeholder = sampleQuery(outline);
    if (!setup.query && outline.kind?.is_sequence) this.periods.reserve();
    const filling = (this.filling = this.fill(withUsualQuery(setup, outline), outline));
    const hasFailed = await filling;
    box("table").ariaBusy = box("period").ariaBusy = null;
    if (hasFailed) this.periods.hide();
    else await this.periods.update(setup, this.isSequence);
  }

  /** Whether the values may have a period. */
  private get isSequence(): boolean {
    return this.shown !== undefined && this.shown.cells.length > 1 && this.shown.layout.isSequence;
  }

  /** Returns whether there was an error. */
  private async fill(setup: Setup, outline: Outline): Promise<boolean> {
    if (!setup.query && typeof outline.kind?.bound !== "number") {
      this.clear(advice(outline));
      return false;
    }
    const part = await askForStart(this.lane, setup, outline.kind?.bound ?? 0);
    const report = (it: Part): void => {
      box("table-notes").replaceChildren(...notes(it, outline));
      this.bench.mark(setup, it.problems);
    };
    if (part.rows.length > 0) this.show(setup, outline, part, report);
    else this.empty();
    report(part);
    return part.problems.some(isError);
  }

  private show(setup: Setup, outline: Outline, part: Part, report: (part: Part) => void): void {
    const layout = new Layout(part.variables, part.rows);
    this.shown = { setup, cells: part.rows, layout };
    const subject = setup.query ? undefined : outline.kind?.signature;
    box("legend").replaceChildren(legend(outline, part.rows, subject));
    this.fold.restart(Number(part.period ?? 0), this.isSequence);
    this.box.pick();
    if (part.axes.length > 0) this.grid = new LargeGrid(this.box, this.lane, setup, part, report);
    else this.box.show(layout.draw(this.fold.columns));
  }

  private empty(): void {
    this.shown = undefined;
    this.fold.restart(0, false);
    this.box.show();
    box("legend").replaceChildren();
  }

  /** Under the params that the query gave this very cell. Returns false if it cannot be. */
  private explain({ position, params = {} }: Cell): boolean {
    if (box("table").ariaBusy || !position || !this.shown) return false;
    this.picked = { position, setup: withParams(this.shown.setup, Object.entries(params)) };
    this.bench.explain(this.picked);
    return true;
  }
}
