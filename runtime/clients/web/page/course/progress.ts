// Which exercises are done, and where the student's text of each is kept.
import { Remembered } from "../work/remembered";
import type { Exercise } from "./lessons";

const isNumber = (value: unknown): value is number => typeof value === "number";

/**
 * A reset deletes nothing. It begins a new round, whose exercises are new games, and in which the
 * marks of earlier rounds do not count.
 */
export class Progress {
  private readonly round = new Remembered("course/round", isNumber);
  /** For each exercise, the latest round in which it was solved. */
  private readonly solved = new Map<Exercise, Remembered<number>>();

  constructor(
    exercises: Exercise[],
    private readonly onChange: () => void,
  ) {
    for (const it of exercises)
      this.solved.set(it, new Remembered(`course/done/${it.name}`, isNumber));
    for (const value of [this.round, ...this.solved.values()]) value.watch(onChange);
  }

  private get now(): number {
    return this.round.value ?? 0;
  }

  gameId(exercise: Exercise): string {
    return `course/${this.now}/${exercise.name}`;
  }

  isDone(exercise: Exercise): boolean {
    return this.solved.get(exercise)?.value === this.now;
  }

  markDone(exercise: Exercise): void {
    const mark = this.solved.get(exercise);
    if (mark) mark.value = this.now;
    this.onChange();
  }

  /** The latest in which anything was solved, until that is this one and its marks replace them. */
  get roundToRestore(): number | undefined {
    const rounds = [...this.solved.values()].flatMap((mark) => mark.value ?? []);
    return rounds.length === 0 || rounds.includes(this.now) ? undefined : Math.max(...rounds);
  }

  /** Gives the round that it ends, which can be taken up again in the same way. */
  beginRound(round = Date.now()): number {
    const ended = this.now;
    this.round.value = round;
    this.onChange();
    return ended;
  }
}
