import { AnswerBox } from "../frame/answer_box";
import { box } from "../frame/dom";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf } from "../work/setup";

export class QuotientPanel implements Panel {
  private readonly answer = new AnswerBox(box("quotient"));

  constructor(readonly bench: Bench) {}

  restart(): void {
    this.answer.show();
  }

  drop(): void {
    this.answer.drop();
  }

  async update({ setup }: Compiled): Promise<void> {
    await this.answer.tell({ game: gameOf(setup), name: "quotient" });
  }
}
