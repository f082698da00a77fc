// A match as the library holds it, in a worker. A reload, Stop or a failed start loses that, so
// it is taken up from the record when it is next needed.
import { parseAnswer } from "../engine/answers";
import { Lane } from "../engine/lane";
import { Status, type Job, type Problem } from "../engine/protocol";
import { gameOf } from "../work/setup";
import { optionsOf, recordAt, setupOf, type MatchRecord } from "./record";
import type { Scene } from "./scene";

/** The library would not do it, and the match is as it was. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super();
  }
}

export class Match {
  record?: MatchRecord;
  /** Where the record stands, once the library has said. */
  scene?: Scene;
  /** Those of the latest reply. */
  warnings: Problem[] = [];
  private readonly lane: Lane;
  /** Whether the worker's match is the record's. */
  private isHeld = false;
  /** How often the list has been lengthened since the last move. A number picks from that list. */
  private mores = 0;

  constructor(onStop: () => void) {
    this.lane = new Lane(onStop);
  }

  /** What a new match would put an end to. */
  get unfinished(): MatchRecord | undefined {
    const { record, scene } = this;
    return record?.previous ?? (scene?.can_undo && !scene.over ? record : undefined);
  }

  /** Takes this record in place of any other, and does no work yet. */
  adopt(record: MatchRecord | undefined): void {
    this.lane.drop();
    this.record = record;
    this.scene = undefined;
    this.isHeld = false;
    this.mores = 0;
  }

  /** The match in hand is given up only once the new one has begun. */
  async begin(record: MatchRecord): Promise<Scene> {
    const scene = await this.open(record);
    this.adopt(record);
    return this.reach(scene);
  }

  async restore(): Promise<Scene> {
    if (!this.record) throw new Refusal([]);
    let scene = await this.open(this.record);
    for (let i = 0; i < this.mores; i++) scene = await this.ask({ line: "more" });
    return this.reach(scene);
  }

  /** Says the lines, and keeps the record in step with what they come to. */
  async say([first = "", ...others]: string[]): Promise<Scene> {
    if (!this.isHeld) await this.restore();
    let scene = await this.ask({ line: first }, true);
    for (const line of others) scene = await this.ask({ line });
    if (scene.history.length !== this.record?.plies.length) this.mores = 0;
    else if (first === "more") this.mores++;
    // An ambiguous line narrows the library's list, and the page shows the whole one.
    this.reach(scene.choice ? await this.ask({ line: "moves" }) : scene);
    return scene;
  }

  private reach(scene: Scene): Scene {
    this.record &&= recordAt(this.record, scene);
    this.scene = scene;
    this.isHeld = !scene.over; // a worker that has finished may be let go
    return scene;
  }

  private open(record: MatchRecord): Promise<Scene> {
    return this.ask({ game: gameOf(setupOf(record)), name: "play", options: optionsOf(record) });
  }

  /** `isFirst` says that nothing has changed yet, so that a slip leaves the record's match. */
  private async ask(job: Job, isFirst = false): Promise<Scene> {
    this.isHeld = false;
    const { status, out, problems, isPlaying } = await this.lane.run(job);
    this.warnings = problems;
    if (status === Status.answered) return parseAnswer(out) as Scene;
    this.isHeld = isFirst && isPlaying;
    throw new Refusal(problems);
  }
}
