// The marks that `check` gives to the claims.
import { launch } from "../engine/lane";
import { Status } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { box, note, onClick } from "../frame/dom";
import type { Bench } from "../panel";
import { gameOf, type Setup } from "../work/setup";

export class Checker {
  /** Hears of each check that ran to its end. */
  onChecked: (setup: Setup, holds: boolean) => void = () => undefined;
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

  private async check(): Promise<void> {
    const game = await this.bench.settled();
    if (!game) {
      this.marks.show(note("Nothing can be checked until the mistake is mended."));
      return;
    }
    this.marks.show(note("Checking…"));
    const reply = await this.marks.tell({ game: gameOf(game.setup), name: "check" });
    const holds = reply.status === Status.answered;
    box("marks").className = holds ? "passed" : "failed";
    this.bench.mark(game.setup, reply.problems);
    this.onChecked(game.setup, holds);
  }
}
