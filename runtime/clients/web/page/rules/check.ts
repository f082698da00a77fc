// The marks that `check` gives to the claims.
import { launch } from "../engine/lane";
import { Status } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { box, note, onClick } from "../frame/dom";
import type { Bench } from "../panel";
import { fileName, gameOf } from "../work/setup";

/** An exercise, to which the game is offered as an answer. */
interface Task {
  /** As it was set. */
  text: string;
  /** What it gives is shown above the marks. */
  pass(): Node;
}

export class Checker {
  findTask: () => Task | undefined = () => undefined;
  private readonly marks = new AnswerBox(box("marks"));

  constructor(private readonly bench: Bench) {
    onClick("check", () => {
      launch(this.check());
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) launch(this.check());
    });
  }

  drop(): void {
    this.marks.show();
  }

  async check(): Promise<void> {
    const game = await this.bench.settled();
    if (!game) {
      this.marks.show(note("Nothing can be checked until the mistake is mended."));
      return;
    }
    this.marks.show(note("Checking…"));
    const task = this.findTask();
    const options = { exercise: task?.text ?? "" };
    const question = { game: gameOf(game.setup), name: "check", options };
    const reply = await this.marks.tell(question, fileName(game.setup));
    const holds = reply.status === Status.answered;
    box("marks").className = holds ? "passed" : "failed";
    this.bench.mark(game.setup, reply.problems);
    if (task && holds) box("marks").prepend(task.pass());
    box("findings").scrollTop = 0;
  }
}
