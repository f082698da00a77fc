// The law that `guess` finds. The search can take many seconds, so it waits to be asked for.
import { launch } from "../engine/lane";
import type { Question } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { box, byId, note, onSubmit } from "../frame/dom";
import type { Bench, Panel } from "../panel";
import { gameOf } from "../work/setup";

export class LawPanel implements Panel {
  private readonly answer = new AnswerBox(box("guessed"));

  constructor(private readonly bench: Bench) {
    onSubmit("law-form", () => {
      launch(this.seek());
    });
  }

  restart(): void {
    this.drop();
  }

  /** An old law beside new rules would be a wrong one. */
  drop(): void {
    this.answer.show();
  }

  async update(): Promise<void> {
    // It waits to be asked.
  }

  private async seek(): Promise<void> {
    const setup = (await this.bench.settled())?.setup;
    if (!setup) return;
    const format = byId("law-format", HTMLSelectElement).value as Question["format"];
    const options = { query: setup.query, outcomes: setup.outcomes };
    this.answer.show(note("Looking for a law…"));
    await this.answer.tell({ game: gameOf(setup), name: "guess", options, format });
  }
}
