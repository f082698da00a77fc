// The reasoning for one position.
import { launch } from "../engine/lane";
import { AnswerBox } from "../frame/answer_box";
import { box, field, note, onSubmit } from "../frame/dom";
import type { Bench, Compiled, Panel, Subject } from "../panel";
import { gameOf } from "../work/setup";

const SAMPLE_SIZE = 6;
const OLD_RULES = "By the old rules, with which the game in progress began:";

export class WhyPanel implements Panel {
  private readonly answer = new AnswerBox(box("explanation"));

  constructor(private readonly bench: Bench) {
    onSubmit("explain-form", () => {
      launch(this.explainTyped());
    });
    field("all-moves").addEventListener("change", () => {
      launch(this.explainTyped());
    });
  }

  restart(): void {
    field("position").value = field("position").placeholder = "";
  }

  drop(): void {
    this.answer.drop();
  }

  clear(): void {
    this.answer.show();
  }

  async update(game: Compiled): Promise<void> {
    field("position").placeholder = await game.sample(SAMPLE_SIZE);
    await this.explainTyped();
  }

  async explain({ position, setup }: Subject): Promise<void> {
    field("position").value = position;
    const now = (await this.bench.settled())?.setup;
    const own = [...setup.params].filter(([name, text]) => now?.params.get(name) !== text);
    const preface = own.map(([name, text]) => note(`With ${name} = ${text}:`));
    if (setup.text !== now?.text) preface.unshift(note(OLD_RULES));
    await this.ask({ position, setup }, ...preface);
  }

  private async explainTyped(): Promise<void> {
    const game = await this.bench.settled();
    const position = field("position").value.trim() || field("position").placeholder;
    if (game && position) await this.ask({ position, setup: game.setup });
    else this.clear();
  }

  private async ask({ position, setup }: Subject, ...preface: Node[]): Promise<void> {
    const options = { position, all: field("all-moves").checked };
    const question = { game: gameOf(setup), name: "explain", options };
    this.bench.mark(setup, (await this.answer.tell(question, ...preface)).problems);
  }
}
