// The game's misère quotient, and the misère canonical form of a position.
import { parseAnswer } from "../engine/answers";
import { Lane, launch } from "../engine/lane";
import { isError, Status, type Options, type Problem } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { box, button, element, field, note, onSubmit, type Content } from "../frame/dom";
import { showErrors, withCode } from "../frame/problems";
import { samplesOf } from "../frame/samples";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf, type Setup } from "../work/setup";
import { drawMonoid, drawVerdict, type Quotient } from "./report";

const FIRST_SECONDS = 1;
const PATIENCE_STEP = 5;
const SAMPLE_SIZE = 5;

const ENDINGS: Record<string, string> = {
  bound: "A larger “up to” covers more.",
  effort: "The usual effort ran out.",
  runaway: "With the next part it looks infinite, though that is not proved.",
};

/** A game that has no quotient is no mistake, so it gets a sentence. */
function refusal(problems: Problem[]): Node[] {
  const error = problems.find(isError);
  if (!error || error.place) return showErrors(problems);
  const sentence = (text: string): Node =>
    note(...withCode(`${text.charAt(0).toUpperCase()}${text.slice(1)}.`));
  return [error.message, error.hint ?? ""].filter(Boolean).map(sentence);
}

function endingOf({ stopped }: Quotient, problems: Problem[]): string {
  const limit = problems.find(isError)?.message;
  return limit ? `The search ended there: ${limit}.` : (ENDINGS[stopped ?? ""] ?? "");
}

/** What to ask next, if anything would go further. A bound lifts the library's limit on effort. */
function further({ stopped, heap }: Quotient, options: Options): Options | undefined {
  if (stopped === "limit") return options;
  if (heap === null || options.query || stopped === null || stopped === "runaway") return undefined;
  return { to: String(2 * heap + 1) };
}

export class QuotientPanel implements Panel {
  private readonly canonical = new AnswerBox(box("canonical"));
  private readonly lane = new Lane(() => this.onStop());
  private onStop = (): void => undefined;
  private game?: Compiled;

  constructor(private readonly bench: Bench) {
    onSubmit("canonical-form", () => launch(this.findCanonical()));
  }

  restart(): void {
    field("canonical-position").value = "";
    this.show();
  }

  drop(): void {
    this.lane.drop();
    this.canonical.show();
    this.game = undefined;
    box("monoid").ariaBusy = "true";
  }

  async update(game: Compiled): Promise<void> {
    this.game = game;
    const { setup, outline } = game;
    const again = button("Try again", () => launch(this.update(game)), "link");
    this.onStop = () => this.show(note("Stopped. ", again));
    const [sample = ""] = await samplesOf(game, [SAMPLE_SIZE], this.lane);
    field("canonical-position").placeholder = sample;
    // Such positions have no order, so one of them has to stand for the game.
    const needsOne = !outline.has_start && outline.kind?.bound === null;
    const query = setup.query || (needsOne ? sample : "");
    const options = { query, to: query ? "" : setup.bound };
    await this.search(setup, options, FIRST_SECONDS);
  }

  private async findCanonical(): Promise<void> {
    const game = await this.bench.settled();
    if (!game) return;
    const { value, placeholder } = field("canonical-position");
    const options = { position: value.trim() || placeholder };
    box("quotient-answers").scrollTop = 0;
    await this.canonical.tell({ game: gameOf(game.setup), name: "canonical", options });
  }

  private async search(setup: Setup, options: Options, seconds: number): Promise<void> {
    const reply = await this.lane.run({ game: gameOf(setup), name: "quotient", options, seconds });
    const quotient = parseAnswer(reply.out) as Quotient;
    const stopped = element("span", "", " Stopped.");
    const offer = (next: Options | undefined): Content[] => {
      const longer =
        reply.status === Status.limit ? seconds * PATIENCE_STEP : Math.max(seconds, PATIENCE_STEP);
      const goOn = (): void => {
        stopped.remove();
        if (next && this.game?.setup === setup) launch(this.search(setup, next, longer));
      };
      return next ? [" ", button(`Go further, for up to ${longer} s`, goOn, "link")] : [];
    };
    if (!quotient.status) {
      const next = reply.status === Status.limit ? options : undefined;
      const reason = this.game?.outline.kind ? refusal : showErrors;
      this.show(...reason(reply.problems), note(...offer(next)));
      return;
    }
    const ending = note(endingOf(quotient, reply.problems), ...offer(further(quotient, options)));
    const hadFocus = box("monoid").contains(document.activeElement);
    const verdict = element("div", "verdict", ...drawVerdict(quotient), ending);
    this.show(verdict, ...drawMonoid(quotient));
    this.onStop = () => ending.append(stopped); // what has been found stays
    if (hadFocus) box("quotient-answers").focus({ preventScroll: true });
  }

  private show(...content: Node[]): void {
    box("monoid").ariaBusy = null;
    box("monoid").replaceChildren(...content);
  }
}
