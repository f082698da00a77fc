// Builds the nodes of a lesson.
import { blackboard, button, element, type Content } from "../frame/dom";
import type { Desk } from "./desk";
import type { Action, Exercise, Game, Piece } from "./lessons";

/** course.ts shows it once all of these are done. */
export function tick(exercises: Exercise[]): HTMLElement {
  const made = element("span", "badge proved tick", "✓ done");
  made.dataset.exercises = exercises.map((it) => it.name).join(" ");
  return made;
}

function figure(caption: Content[], body: HTMLElement, ...rest: Node[]): HTMLElement {
  return element("figure", "", element("figcaption", "bar", ...caption), body, ...rest);
}

const listing = (text: string): HTMLElement =>
  blackboard(text, { ending: "# yours", className: "yours" });

export class Builder {
  constructor(
    private readonly desk: Desk,
    private readonly exercises: Exercise[],
  ) {}

  build(pieces: Piece[]): Content[] {
    return pieces.map((piece) => {
      if (typeof piece === "string") return piece;
      switch (piece.type) {
        case "markup":
          return element(piece.tag, "", ...this.build(piece.content));
        case "game":
          return this.game(piece.game);
        case "action":
          return this.action(piece.action, piece.action.label, "link");
        case "output": {
          const way = this.action(piece.action, `Try it: ${piece.action.label}`);
          return figure([way], element("pre", "scrolls", piece.text));
        }
      }
    });
  }

  private action(action: Action, label: string, className = ""): HTMLElement {
    return button(
      label,
      () => {
        this.desk.perform(action);
      },
      className,
    );
  }

  private game(game: Game): HTMLElement {
    const open = (): void => {
      this.desk.open(game);
    };
    const exercise = this.exercises.find((it) => it.number === game.exercise);
    if (exercise) return this.exercise(exercise, open);
    return figure([button(`Open ${game.name}.game`, open)], listing(game.text));
  }

  private exercise(exercise: Exercise, open: () => void): HTMLElement {
    const controls = [
      button(`Open Exercise ${exercise.number}`, open, "primary"),
      button("Start afresh", () => {
        this.desk.startAfresh(exercise);
      }),
      tick([exercise]),
    ];
    const summary = element("summary", "", "Show the answer");
    const reason = element("p", "", ...this.build(exercise.reason));
    const answer = element("details", "", summary, listing(exercise.answer), reason);
    const made = figure(controls, listing(exercise.text), answer);
    made.id = `exercise-${exercise.number}`;
    made.className = "exercise";
    return made;
  }
}
