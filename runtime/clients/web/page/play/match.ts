// A match as the library holds it, in a worker. A reload, Stop or a failed start loses that, so
// the record is played again when it is next needed.
import { parseAnswer } from "../engine/answers";
import { Lane } from "../engine/lane";
import { Status, type Job, type Problem } from "../engine/protocol";
import { gameOf } from "../work/setup";
import { setupOf, type MatchRecord } from "./record";
import type { Scene } from "./scene";

/** The library would not do it, and the match is as it was. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super();
  }
}

export class Match {
  record?: MatchRecord;
  /** Those of the latest reply. */
  warnings: Problem[] = [];
  private readonly lane: Lane;
  /** Whether the worker's match is the record's. */
  private isHeld = false;
  /** Each "more" since the last move. A number picks from the list that they have made. */
  private mores: string[] = [];

  constructor(onStop: () => void) {
    this.lane = new Lane(onStop);
  }

  /** Takes this record in place of any other, and does no work yet. */
  adopt(record: MatchRecord | undefined): void {
    this.lane.drop();
    this.record = record;
    this.isHeld = false;
    this.mores = [];
  }

  /** The match in hand is given up only once the new one has begun. */
  async begin(record: MatchRecord): Promise<Scene> {
    const scene = await this.open(record);
    this.adopt({ ...record, position: scene.position });
    this.isHeld = true;
    return scene;
  }

  /** A later release may reply otherwise. Then the match goes on from where it stood. */
  async restore(): Promise<Scene> {
    const { record } = this;
    if (!record) throw new Refusal([]);
    let scene = await this.open(record);
    try {
      for (const line of [...record.turns.flat(), ...this.mores]) scene = await this.ask({ line });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    this.isHeld = scene.position === record.position;
    if (this.isHeld) return scene;
    return this.begin({ ...record, start: record.position, first: "human", turns: [] });
  }

  /** Says the lines, and keeps the record in step with what they come to. */
  async say(lines: string[]): Promise<Scene> {
    if (!this.isHeld) await this.restore();
    this.isHeld = false;
    let scene = await this.ask({ line: lines[0] ?? "" }, true);
    for (const line of lines.slice(1)) scene = await this.ask({ line });
    // An ambiguous line narrows the library's list, and the page shows the whole one.
    if (scene.choice) await this.ask({ line: "moves" });
    this.note(lines, scene);
    this.isHeld = !scene.over; // a worker that has finished may be let go
    return scene;
  }

  private note(lines: string[], scene: Scene): void {
    if (!this.record) return;
    const count = scene.history.filter(({ player }) => player === "human").length;
    const turns = [...this.record.turns, [...this.mores, ...lines]].slice(0, count);
    if (count !== this.record.turns.length) this.mores = [];
    else if (lines[0] === "more") this.mores.push("more");
    this.record = { ...this.record, turns, position: scene.position };
  }

  private open(record: MatchRecord): Promise<Scene> {
    this.isHeld = false;
    const options = { position: record.start, first: record.first, pointer: true };
    return this.ask({ game: gameOf(setupOf(record)), name: "play", options });
  }

  /** `isFirst` says that nothing has changed yet, so that a slip leaves the record's match. */
  private async ask(job: Job, isFirst = false): Promise<Scene> {
    const { status, out, problems, isPlaying } = await this.lane.run(job);
    this.warnings = problems;
    if (status === Status.answered) return parseAnswer(out) as Scene;
    this.isHeld = isFirst && isPlaying;
    throw new Refusal(problems);
  }
}
