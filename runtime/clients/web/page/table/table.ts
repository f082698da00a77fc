// The live table.
import { parseAnswer, showValue, type Outline, type Table, type Value } from "../engine/answers";
import { isSequence, Layout, navigateCells, type Cell } from "./cells";
import { box, element, field, note } from "../frame/dom";
import { Lane } from "../engine/lane";
import type { Bench, Compiled, Panel } from "../panel";
import { PeriodPanel } from "./period";
import { showErrors } from "../frame/problems";
import { Status, type Problem, type Reply } from "../engine/protocol";
import { gameOf, rangeOptions, type Setup } from "../work/setup";

const MOST_CELLS = 5000;
const USUAL_COLUMNS = 10;
const WIDEST_FOLD = 40;
/** For a table whose size the user did not choose. */
const BRIEF_SECONDS = 1;
const BRIEFER_SECONDS = 0.4;
/** The rows do not say what such a param was, and with another value the game is another. */
const HIDDEN_PARAM = /\bparam\s+[^\s=]+\s*=/;

const BASES = {
  search: "Computed from the rules",
  period: "From a period that a theorem proves",
  formula: "From the file’s formula, which is tested but not proved",
};

/** A table gives its basis last, so one that is cut off has none. */
const UNKNOWN_BASIS = "These may come from the file’s formula, which is not proved.";

interface Computed {
  reply: Reply;
  table: Table;
  /** The bound, if the usual one was too slow. */
  cutAt?: number;
}

/** Positions with text or games in them cannot be listed, but those next to the start can. */
function withUsualQuery(setup: Setup, outline: Outline): Setup {
  const needsOne = !setup.query && outline.has_start && outline.kind?.bound === null;
  return needsOne ? { ...setup, query: "game for game in [start] + options(start)" } : setup;
}

function sampleQuery({ kind }: Outline): string {
  if (!kind) return "n * n for n in 0..40";
  if (kind.is_sequence) return `${kind.name}(2 * n) for n in 0..40`;
  return `g for g in options(${kind.sample})`;
}

function legend(outline: Outline, cells: Cell[], subject: string | undefined): HTMLElement {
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

export class TablePanel implements Panel {
  private readonly lane = new Lane(() => {
    this.clear(note("Stopped. Change something, or press Run, to go on."));
  });
  private readonly periods: PeriodPanel;
  private outline?: Outline;
  private filling?: Promise<unknown>;
  private variables: string[] = [];
  private cells: Cell[] = [];
  private setup?: Setup;
  private paramNames: string[] = [];
  private period = 0;
  private picked?: string;

  constructor(private readonly bench: Bench) {
    this.periods = new PeriodPanel(bench, (period) => {
      this.period = period;
      this.draw();
    });
    navigateCells(box("cells"));
    field("fold").addEventListener("change", () => {
      this.draw();
    });
    box("cells").addEventListener("click", ({ target }) => {
      const isStale = box("table").ariaBusy === "true";
      if (isStale || !(target instanceof HTMLButtonElement)) return;
      const cell = this.cells[Number(target.value)];
      if (!cell?.position || !this.setup) return;
      if (HIDDEN_PARAM.test(this.setup.query)) {
        box("table-notes").replaceChildren(note("To see why, set the param in its field instead."));
        return;
      }
      this.picked = target.value;
      this.markPicked();
      bench.explain({ position: cell.position, setup: this.setupOfRow(this.setup, cell) });
    });
  }

  /** Whether the values run over consecutive numbers, and so may have a period. */
  get isSequence(): boolean {
    return this.cells.length > 1 && isSequence(this.variables, this.cells);
  }

  /** The start; else an early position, if possible a won one. */
  async sample(size: number): Promise<string> {
    await this.filling;
    if (this.outline?.has_start) return "start";
    const first = this.cells.slice(0, 1 + (this.isSequence ? size : size * size));
    const won = first.filter((cell) => !cell.isLosing).at(-1) ?? first.at(-1);
    const hasOwnParams = /\bparam\b/.test(this.setup?.query ?? "");
    return (hasOwnParams ? undefined : won?.position) ?? this.outline?.kind?.sample ?? "";
  }

  restart(): void {
    this.picked = undefined;
  }

  drop(): void {
    this.lane.drop();
    this.periods.drop();
    box("table").ariaBusy = box("period").ariaBusy = "true";
  }

  clear(...reason: Node[]): void {
    box("table").ariaBusy = box("period").ariaBusy = null;
    this.showInstead(...reason);
    this.periods.hide();
  }

  async update({ setup, outline }: Compiled): Promise<void> {
    this.outline = outline;
    field("bound").placeholder = String(outline.kind?.bound ?? "");
    field("bound").disabled = setup.query !== "";
    field("query").placeholder = sampleQuery(outline);
    const filling = (this.filling = this.fill(withUsualQuery(setup, outline), outline));
    const problems = await filling;
    this.bench.mark(setup, problems);
    box("table").ariaBusy = box("period").ariaBusy = null;
    if (problems.some(({ severity }) => severity === "error")) this.periods.hide();
    else await this.periods.update(setup, this.isSequence);
  }

  /** Returns what went wrong. */
  private async fill(setup: Setup, outline: Outline): Promise<Problem[]> {
    if (!setup.query && typeof outline.kind?.bound !== "number") {
      this.showInstead(this.advice(outline));
      return [];
    }
    const { reply, table, cutAt } = await this.compute(setup, outline.kind?.bound ?? 0);
    // What went wrong beyond the rows that can be shown is of no interest.
    const problems = (table.rows?.length ?? 0) > MOST_CELLS ? [] : reply.problems;
    const rows = (table.rows ?? []).slice(0, MOST_CELLS);
    const positions = await this.positionsOf(setup, outline, rows);
    this.setup = setup;
    this.paramNames = outline.params.map(({ name }) => name);
    this.variables = table.variables ?? [];
    this.cells = rows.map((row, i) => {
      const value = row.at(-1) ?? "";
      const position = positions[i];
      const isLosing = value === "P" || (value === 0 && !!position && !outline.is_scoring);
      return { keys: row.slice(0, -1), value, position, isLosing };
    });
    this.period = 0;
    this.picked = undefined;
    this.draw();
    const subject = setup.query ? undefined : outline.kind?.signature;
    box("legend").replaceChildren(...(rows.length ? [legend(outline, this.cells, subject)] : []));
    const notes = this.notes(table, outline, cutAt);
    box("table-notes").replaceChildren(...showErrors(problems), ...notes);
    return problems;
  }

  private showInstead(...content: Node[]): void {
    this.cells = [];
    this.draw();
    box("legend").replaceChildren();
    box("table-notes").replaceChildren(...content);
  }

  private advice({ kind }: Outline): Node {
    if (!kind) return note("There is no game yet. Start with a line like position heap(n).");
    const query = element("code", "", `g for g in options(${kind.sample})`);
    const signature = element("code", "", kind.signature);
    return note("The positions of ", signature, " have no order. Type a query like ", query, ".");
  }

  /** A table of the usual size may be slow. It then grows from nothing, for as long as is quick. */
  private async compute(setup: Setup, usualBound: number): Promise<Computed> {
    const ask = async (seconds?: number, bound = setup.bound): Promise<Computed> => {
      const options = rangeOptions({ ...setup, bound });
      const reply = await this.lane.run({ game: gameOf(setup), name: "table", options, seconds });
      return { reply, table: parseAnswer(reply.out) as Table };
    };
    if (setup.query || setup.bound) return ask();
    const whole = await ask(BRIEF_SECONDS);
    if (whole.reply.status !== Status.limit) return whole;
    let best: Computed | undefined;
    for (let bound = 1; bound < usualBound; bound = Math.ceil(bound * 1.5)) {
      const next = await ask(BRIEFER_SECONDS, String(bound));
      if (next.reply.status !== Status.answered) break;
      best = { ...next, cutAt: bound };
    }
    return best?.table.rows?.length ? best : ask();
  }

  /** The game in each row. `eval` gives a query's rows with their games unsolved. */
  private async positionsOf(setup: Setup, outline: Outline, rows: Value[][]) {
    if (!setup.query) {
      const name = outline.kind?.name ?? "";
      const fields = rows.map((row) => row.slice(0, -1).map(showValue).join(", "));
      return fields.map((text) => (text ? `${name}(${text})` : name));
    }
    if (rows.length === 0) return [];
    const options = { query: setup.query };
    const reply = await this.lane.run({ game: gameOf(setup), name: "eval", options });
    const games = ((parseAnswer(reply.out) as Table).rows ?? []).map((row) => row.at(-1));
    return games.map((game) => (typeof game === "string" ? game : undefined));
  }

  /** A query may loop over a param, and a variable with the name of one can be nothing else. */
  private setupOfRow(setup: Setup, cell: Cell): Setup {
    const params = new Map(setup.params);
    this.variables.forEach((name, i) => {
      const key = cell.keys[i];
      if (setup.query && key !== undefined && this.paramNames.includes(name)) {
        params.set(name, showValue(key));
      }
    });
    return { ...setup, params };
  }

  private notes(table: Table, outline: Outline, cutAt: number | undefined): Node[] {
    const count = table.rows?.length ?? 0;
    const notes = [];
    if (cutAt) notes.push(note(`Beyond ${cutAt} it is slow. Fill in “up to” to go further.`));
    if (count > MOST_CELLS) notes.push(note(`Only the first ${MOST_CELLS} values are shown.`));
    if (table.basis && count === 0) notes.push(note("The table has no rows."));
    if (table.basis && count > 0) {
      notes.push(note(BASES[table.basis], table.symmetry ? ", using the file’s symmetry." : "."));
    }
    if (!table.basis && count > 0 && outline.has_formula) notes.push(note(UNKNOWN_BASIS));
    return notes;
  }

  private draw(): void {
    const holder = box("cells");
    const canFold = this.isSequence && this.period > 1 && this.period <= WIDEST_FOLD;
    box("fold-choice").hidden = !canFold;
    const fold = canFold && field("fold").checked ? this.period : 1;
    const columns = Math.ceil(USUAL_COLUMNS / fold) * fold;
    const focused = holder.querySelector<HTMLButtonElement>(":focus")?.value;
    holder.replaceChildren();
    if (this.cells.length > 0) holder.append(new Layout(this.variables, this.cells).draw(columns));
    this.markPicked();
    if (focused) holder.querySelector<HTMLElement>(`[value="${focused}"]`)?.focus();
  }

  private markPicked(): void {
    const holder = box("cells");
    holder.querySelector("[aria-current]")?.removeAttribute("aria-current");
    holder.querySelector(`[value="${this.picked ?? ""}"]`)?.setAttribute("aria-current", "true");
  }
}
