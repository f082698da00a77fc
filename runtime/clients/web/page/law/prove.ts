// The verdict of `prove` on each formula and symmetry of the game.
import { parseAnswer, type Outline } from "../engine/answers";
import { launch } from "../engine/lane";
import { AnswerBox } from "../frame/answer_box";
import { blackboard, box, field, note, onSubmit } from "../frame/dom";
import { showErrors } from "../frame/problems";
import type { Bench } from "../panel";
import { gameOf } from "../work/setup";
import { badge, type Verdict } from "./badge";

/** The library's JSON, as docs/prove.md describes it. */
interface Proof {
  status: Verdict;
  params: Record<string, unknown>;
  condition: string | null;
}

const PURPOSE =
  "Prove decides the game's formulas and symmetries for every position. A page cannot run Z3, " +
  "so what needs that, such as a remainder by an unbounded param, stays unknown.";

/** The library sets each verdict's details far in, which a narrow screen cannot afford. */
const narrowed = (text: string): string => text.replace(/^ +/gm, "  ");

function verdict({ status, params, condition }: Proof): Node {
  return status === "proved"
    ? badge(status, Object.keys(params).length > 0, condition)
    : badge(status);
}

export class Prover {
  private readonly answer = new AnswerBox(box("proved"));
  private readonly condition = field("prove-for");

  constructor(private readonly bench: Bench) {
    onSubmit("prove-form", () => {
      launch(this.prove());
    });
    this.condition.addEventListener("input", () => {
      this.clear();
    });
  }

  restart(): void {
    this.condition.value = "";
    this.clear();
  }

  clear(words = PURPOSE): void {
    this.answer.show(note(words));
  }

  offerParams([first]: Outline["params"]): void {
    this.condition.disabled = !first;
    this.condition.placeholder = first ? "the present params" : "no params";
    if (!first) this.condition.value = "";
  }

  private async prove(): Promise<void> {
    const setup = (await this.bench.settled())?.setup;
    if (!setup) return;
    this.clear("Proving…");
    const { problems, forms } = await this.answer.ask({
      game: gameOf(setup),
      name: "prove",
      options: { for: this.condition.value.trim() },
      formats: ["json", "text"],
    });
    const proof = parseAnswer(forms?.json?.out ?? "") as Proof | Record<string, never>;
    const text = blackboard(narrowed(forms?.text?.out ?? ""));
    this.answer.show(
      ...(proof.status ? [verdict(proof as Proof), text] : []),
      ...showErrors(problems),
    );
  }
}
