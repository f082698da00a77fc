// Brings the games of the course to the editor, and knows which exercise is there.
import { launch } from "../engine/lane";
import { button } from "../frame/dom";
import { announce, closeNotice } from "../frame/notice";
import { showPosition, showView } from "../frame/tabs";
import { newSetup, type Setup } from "../work/setup";
import { sourceId, type Work } from "../work/work";
import type { Workbench } from "../workbench";
import type { Action, Exercise, Game } from "./lessons";
import type { Progress } from "./progress";
import { goTo } from "./travel";

const CARDS = {
  check: "game-card",
  why: "explain-card",
  table: "values-card",
  play: "values-card",
  graph: "values-card",
};

const asSet = ({ name, text }: Game): Setup => newSetup(name, text);

export class Desk {
  constructor(
    private readonly bench: Workbench,
    private readonly work: Work,
    private readonly exercises: Exercise[],
    private readonly progress: Progress,
  ) {}

  /** The exercise that the editor holds: the student's own, or a copy from a file or a link. */
  get exercise(): Exercise | undefined {
    const { name, text } = this.work.setup;
    const isCopy = (it: Exercise): boolean => it.name === name && /# yours\s*$/m.test(text);
    return this.exercises.find((it) => this.isOpen(it)) ?? this.exercises.find(isCopy);
  }

  private isOpen(exercise: Exercise): boolean {
    return this.progress.gameId(exercise) === this.work.id;
  }

  /** As the student left it. */
  load(exercise: Exercise): void {
    if (this.isOpen(exercise)) return;
    closeNotice(); // it was about another game
    this.work.openKept(this.progress.gameId(exercise), asSet(exercise));
  }

  open(game: Game): void {
    this.loadGame(game);
    goTo("game-card");
  }

  perform({ game, choices, view, position }: Action): void {
    this.loadGame(game, choices);
    if (view === "check") launch(this.bench.checker.check());
    else if (view === "why") this.bench.explain({ position, setup: this.bench.setup });
    else if (view === "table") showView(view);
    else showPosition(view, position);
    goTo(CARDS[view]);
  }

  startAfresh(exercise: Exercise): void {
    this.load(exercise);
    const [id, before] = [this.work.id, this.bench.setup];
    this.work.resetKept(id, asSet(exercise));
    goTo("game-card");
    if (before.text === exercise.text) return;
    offerUndo(`Exercise ${exercise.number} is as it was set.`, () => {
      this.work.resetKept(id, before);
    });
  }

  resetProgress(): void {
    const ended = this.beginRound();
    offerUndo("The course starts again. What you wrote is still in My games.", () => {
      this.beginRound(ended);
    });
  }

  restoreProgress(): void {
    closeNotice();
    this.beginRound(this.progress.roundToRestore);
  }

  /** The next student must not find an answer in the editor. */
  private beginRound(round?: number): number {
    const open = this.exercise;
    const ended = this.progress.beginRound(round);
    if (open) this.load(open);
    return ended;
  }

  /** Changes to an example make a new game, so it is always as the lesson has it. */
  private loadGame(game: Game, choices?: Action["choices"]): void {
    const exercise = this.exercises.find((it) => it.number === game.exercise);
    if (exercise) {
      this.load(exercise);
      return;
    }
    const setup = { ...asSet(game), ...choices };
    closeNotice();
    this.work.openKept(sourceId(setup), setup);
  }
}

function offerUndo(news: string, undo: () => void): void {
  const act = (): void => {
    closeNotice();
    undo();
  };
  announce(news, button("Undo", act));
}
