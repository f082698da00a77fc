// The periods of many games, and the laws behind them.
import { parseAnswer } from "../engine/answers";
import { Lane, launch } from "../engine/lane";
import type { Question } from "../engine/protocol";
import {
  box,
  control,
  download,
  element,
  markCurrent,
  note,
  onClick,
  onSubmit,
} from "../frame/dom";
import { showErrors } from "../frame/problems";
import type { Bench, Compiled, Panel } from "../panel";
import { advice, paramsFor, Ranges } from "./ranges";
import {
  drawHead,
  drawLaws,
  drawRow,
  drawTally,
  hasPeriod,
  paramsOf,
  type Row,
  type Sweep,
} from "./rows";

const SECONDS_PER_ROW = 5;
const MOST_ROWS = 4096;
/** No sweep has more rows. */
const SHARDS = 2 ** 30;

/** A sweep as far as it has got. */
interface Run {
  question: Question;
  rows: Row[];
  csv: string;
  total: number;
  /** One that is going may have been put off by a change to the game, and then goes on by itself. */
  state: "going" | "stopped" | "done";
}

const isSame = (one: Question, other: Question): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

/** A screen reader would read out every step of a count. */
const silent = (shown: HTMLElement): HTMLElement => Object.assign(shown, { ariaHidden: "true" });

export class SweepPanel implements Panel {
  private readonly ranges = new Ranges();
  private readonly lane = new Lane(() => this.noteStop());
  private body = element("tbody");
  private game?: Compiled;
  private run?: Run;

  constructor(private readonly bench: Bench) {
    onSubmit("sweep-form", () => launch(this.start()));
    box("sweep-form").addEventListener("input", () => this.forgetIfStale());
    onClick("sweep-csv", () => {
      const name = this.run?.question.game ? this.game?.setup.name : "codes";
      if (this.game && this.run) download(`${name}-sweep.csv`, this.run.csv, "text/csv");
    });
  }

  restart(): void {
    this.ranges.restart();
    this.forget();
  }

  drop(): void {
    this.lane.drop();
    this.game = undefined;
    box("sweep-answer").ariaBusy = "true";
  }

  async update(game: Compiled): Promise<void> {
    this.game = game;
    this.ranges.update(game);
    this.forgetIfStale();
    box("sweep-answer").ariaBusy = null;
    if (this.run?.state === "going") await this.sweep(this.run.question);
  }

  private async start(): Promise<void> {
    const game = await this.bench.settled();
    if (game) await this.sweep(this.ranges.question(game));
  }

  /** The rows outlast a change that means nothing to them, such as a click on one. */
  private forgetIfStale(): void {
    const { game, run } = this;
    if (game && run && isSame(run.question, this.ranges.question(game))) return;
    this.forget(...(game ? advice(game) : []));
  }

  private forget(...instead: Node[]): void {
    this.lane.drop();
    this.run = undefined;
    this.body = element("tbody");
    box("sweep-rows").replaceChildren(...instead);
    control("sweep-csv").disabled = true;
    this.say();
  }

  /** Each row is a shard of its own, so that Stop loses none. Laws need the sweep as a whole. */
  private async sweep(question: Question): Promise<void> {
    if (!this.run || this.run.state === "done") this.forget();
    const run = (this.run ??= { question, rows: [], csv: "", total: 1, state: "going" });
    run.state = "going";
    this.say(note("Sweeping…"));
    while (run.rows.length < Math.min(run.total, MOST_ROWS)) {
      const shard = await this.ask(run, `${run.rows.length + 1}/${SHARDS}`);
      if (!shard) return;
      run.total = shard.total;
      run.csv += run.csv ? shard.csv.slice(shard.csv.indexOf("\n") + 1) : shard.csv;
      for (const row of shard.rows) this.addRow(run, row);
      this.say(silent(note(`${run.rows.length} of ${run.total} rows…`)));
    }
    await this.conclude(run);
    run.state = "done";
  }

  private async conclude(run: Run): Promise<void> {
    const tally = drawTally(run.rows);
    if (run.total > MOST_ROWS) {
      this.say(note(`The page stops at ${MOST_ROWS} of the ${run.total} rows.`), tally);
    } else if (run.question.game) {
      tally.append(" Click a row to set its params.");
      this.say(note("Looking for laws…"), tally);
      const whole = run.rows.some(hasPeriod) ? await this.ask(run, "") : undefined;
      if (run.state === "going") this.say(...(whole ? drawLaws(whole, run.rows) : []), tally);
    } else {
      const code = element("code", "", 'position heap(n) code "0.77"');
      this.say(tally, note("To study one, write its rules like ", code, "."));
    }
  }

  private async ask(run: Run, shard: string): Promise<(Sweep & { csv: string }) | undefined> {
    const options = { ...run.question.options, shard };
    const how = { formats: ["json", "csv"], seconds: SECONDS_PER_ROW };
    const { forms, problems } = await this.lane.run({ ...run.question, options, ...how });
    const { json, csv } = forms ?? {};
    const answer = parseAnswer(json?.out ?? "") as Partial<Sweep>;
    if (answer.total && csv) return { ...(answer as Sweep), csv: csv.out };
    run.state = "stopped";
    const errors = showErrors([...problems, ...(json?.problems ?? [])]);
    if (run.rows.length > 0) this.say(...errors);
    else this.forget(...errors);
    return undefined;
  }

  private addRow({ question, rows }: Run, row: Row): void {
    if (rows.push(row) === 1) {
      box("sweep-rows").replaceChildren(element("table", "", drawHead(row), this.body));
      control("sweep-csv").disabled = false;
    }
    const pick = (): void => {
      if (!this.game) return;
      markCurrent(this.body, shown);
      this.bench.setParams(paramsFor(question, paramsOf(row)));
    };
    const shown = drawRow(row, question.game && pick);
    this.body.append(shown);
  }

  private noteStop(): void {
    if (!this.run) return;
    this.run.state = "stopped";
    const { rows, total } = this.run;
    const after = rows.length > 0 ? ` after ${rows.length} of ${total} rows` : "";
    this.say(note(`Stopped${after}. Press Sweep to go on.`));
  }

  private say(...content: Node[]): void {
    box("sweep-notes").replaceChildren(...content);
  }
}
