// A game against the computer: its controls, and the order in which things happen.
import { Lane, launch } from "../engine/lane";
import { box, button, field, note, onClick, onSubmit } from "../frame/dom";
import { showErrors, showFieldProblems } from "../frame/problems";
import { samplesOf } from "../frame/samples";
import type { Bench, Compiled, Panel } from "../panel";
import { hasSameRules, type Setup } from "../work/setup";
import { withoutPoints } from "./lists";
import { Match, Refusal } from "./match";
import { isRecord, newRecord, setupOf } from "./record";
import { offersOf, type Scene } from "./scene";
import { Values } from "./values";
import { MatchView } from "./view";

const SAMPLE_SIZE = 15;

export class PlayPanel implements Panel {
  /** Called whenever `saved` changes. */
  onChange: () => void = () => undefined;
  /** The match in progress, as JSON data for `resume`; undefined if there is none. */
  saved: unknown;

  private readonly match = new Match(() => {
    this.showStopped();
  });
  private readonly view = new MatchView((lines) => {
    this.say(lines);
  });
  private readonly sampler = new Lane();
  private readonly values = new Values();
  /** Counts the pieces of work, so that one can tell that another has taken its place. */
  private latest = 0;
  /** Which of them sets up the match that is offered. */
  private offering = 0;
  private setup?: Setup;

  constructor(private readonly bench: Bench) {
    onClick("why", () => {
      const { record } = this.match;
      if (record) bench.explain({ position: record.position, setup: setupOf(record) });
    });
    onSubmit("play-form", () => {
      launch(this.startAsAsked());
    });
    onSubmit("result-form", () => {
      this.say([`move: ${withoutPoints(field("result").value)}`]);
    });
    onClick("undo", () => {
      this.undo();
    });
    for (const line of ["hint", "more"]) {
      onClick(line, () => {
        this.say([line]);
      });
    }
    field("show-values").addEventListener("input", () => {
      launch(this.showValues());
    });
  }

  /** A game in progress goes on by the rules that it began with. */
  noteSetup(setup: Setup): void {
    const { record } = this.match;
    this.setup = setup;
    box("old-rules").hidden =
      !record || hasSameRules({ ...setup, name: record.name }, setupOf(record));
  }

  restart(): void {
    field("play-position").value = field("play-position").placeholder = "";
  }

  drop(): void {
    this.sampler.drop(); // a match outlives an edit
  }

  /** Until the player starts a match or makes a move, the panel offers one by the latest rules. */
  async update(game: Compiled): Promise<void> {
    const [sample = ""] = await samplesOf(game, [SAMPLE_SIZE], this.sampler);
    field("play-position").placeholder = sample;
    const isPlayersWork = this.view.isWaiting && this.latest !== this.offering;
    if (this.saved !== undefined || isPlayersWork) return;
    this.resume(undefined);
    if (sample === "") return;
    this.view.hide(note("Setting up a game…"));
    this.offering = this.latest + 1;
    await this.work(async () => {
      this.showOpening(await this.match.begin(newRecord(game.setup, sample, "human")));
    });
  }

  /** Takes up a match that was saved, in place of any other. */
  resume(saved: unknown): void {
    const record = isRecord(saved) ? saved : undefined;
    this.latest++;
    this.saved = record;
    this.match.adopt(record);
    this.values.clear();
    this.view.isWaiting = false;
    this.view.hide(note("Say where to start from, and press “New game”."));
    if (!record) return;
    field("play-position").value = record.start;
    field("computer-first").checked = record.first === "computer";
    launch(this.restore());
  }

  private restore(): Promise<void> {
    this.view.hide(note("Setting up your game…"));
    return this.work(async () => {
      this.show(await this.match.restore());
    });
  }

  private async startAsAsked(): Promise<void> {
    const typed = field("play-position").value.trim();
    const game = await this.bench.settled();
    if (!game) {
      this.view.tell(note("The game has a mistake. Mend it, and start again."));
      return;
    }
    const [start = ""] = typed ? [typed] : await samplesOf(game, [SAMPLE_SIZE], this.sampler);
    const first = field("computer-first").checked ? "computer" : "human";
    await this.work(async () => {
      const previous = this.match.unfinished;
      this.view.tell(
        note("Solving the start. If that takes long, press Stop and try a smaller one."),
      );
      const scene = await this.match.begin({ ...newRecord(game.setup, start, first), previous });
      this.save();
      this.showOpening(scene);
      if (previous) box("play-notes").append(note("Undo goes back to your last game."));
    });
  }

  private undo(): void {
    const previous = this.match.record?.previous;
    if (!previous) {
      this.say(["undo"]);
    } else if (!this.view.isWaiting) {
      this.resume(previous);
      this.save();
    }
  }

  private showOpening(scene: Scene): void {
    this.view.stage.forgetPlaces();
    if (scene.faced) this.view.stage.draw(scene.faced); // so that all of a graph is placed
    this.show(scene);
    const warnings = showFieldProblems(this.match.warnings);
    if (warnings.length > 0) this.view.tell(...warnings);
  }

  private say(lines: string[]): void {
    const plies = this.view.scene?.history.length;
    if (this.view.isWaiting || plies === undefined) return;
    const answer = async (isLatest: () => boolean): Promise<void> => {
      const scene = await this.match.say(lines);
      if (scene.choice) {
        this.view.offerChoice(scene.message ?? "", offersOf(scene, ...lines));
        return;
      }
      if (scene.history.length !== plies) this.save();
      if (scene.history.length > plies) {
        field("result").value = "";
        this.values.clear();
        await this.view.showReply(scene, isLatest);
      }
      if (isLatest()) this.show(scene);
    };
    launch(this.work(answer));
  }

  /** Takes no move meanwhile. If the library refuses, the match stays, and the reason is shown. */
  private async work(task: (isLatest: () => boolean) => Promise<void>): Promise<void> {
    const own = ++this.latest;
    const isLatest = (): boolean => own === this.latest;
    this.view.isWaiting = true;
    try {
      await task(isLatest);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.catchUp();
      this.view.tell(...showErrors(error.problems.map((it) => ({ ...it, place: undefined }))));
    } finally {
      if (isLatest()) this.view.isWaiting = false;
    }
  }

  /** Work that came to nothing may have cut short the showing of a move. */
  private catchUp(): void {
    const { scene } = this.match;
    if (scene && scene.history.length !== this.view.scene?.history.length) this.show(scene);
  }

  private show(scene: Scene): void {
    this.view.show(scene, this.match.record?.previous !== undefined);
    if (this.setup) this.noteSetup(this.setup);
    launch(this.showValues());
  }

  private async showValues(): Promise<void> {
    const { record } = this.match;
    const { stage, scene } = this.view;
    this.values.clear();
    stage.showValues(new Map());
    if (!record || !scene || scene.over || !field("show-values").checked) return;
    stage.showValues(await this.values.find(setupOf(record), scene.position));
  }

  private showStopped(): void {
    this.catchUp();
    if (this.view.scene) {
      this.view.tell(note("Stopped. The game stands as it was."));
    } else if (this.match.record) {
      this.view.hide(
        note("Stopped."),
        button("Go on with the game", () => {
          launch(this.restore());
        }),
      );
    } else {
      this.view.hide(note("Stopped."));
    }
  }

  private save(): void {
    this.saved = this.match.record;
    this.onChange();
  }
}
