// The law that `guess` finds, in each language, and the button that writes it into the game.
import { parseAnswer } from "../engine/answers";
import { launch } from "../engine/lane";
import type { Reply } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import {
  blackboard,
  box,
  byId,
  control,
  download,
  element,
  note,
  onClick,
  onSubmit,
} from "../frame/dom";
import { announce } from "../frame/notice";
import { showErrors, showProblem, withCode } from "../frame/problems";
import type { Bench } from "../panel";
import { gameOf, rangeOptions, type Setup } from "../work/setup";
import { badge } from "./badge";

// The library's JSON, as docs/guess.md describes it.

interface Claim {
  status: "proved" | "conjectured" | "none";
  condition: string | null;
  for_these_params: boolean;
  proved_for_these_params: boolean;
}

interface Guess extends Claim {
  losing_claim: Claim | null;
  symmetry: boolean;
  edit: { source: string | null; statement: "formula" | "claim" | null; remarks: string };
}

interface Found {
  setup: Setup;
  guess: Guess;
  reply: Reply;
  isAdded: boolean;
}

const ENDINGS: Record<string, string> = { text: "txt", cpp: "cpp", python: "py" };
const NEXT_STEPS = {
  formula: "The formula is in the game's text. Prove tries it for every position.",
  claim: "The claim is in the game's text. Check tests it.",
};

const NO_Z3 = "A page cannot run Z3, so no proof that needs it was tried.";

/** The badge stands over all the laws, so it says only what is true of each. */
function verdict(guess: Guess): Node[] {
  const { status, condition, losing_claim, symmetry } = guess;
  const claims = losing_claim ? [guess, losing_claim] : [guess];
  if (status === "none") return [];
  if (!claims.every((it) => it.status === "proved" || it.proved_for_these_params)) {
    return [badge("conjectured")];
  }
  if (symmetry) return []; // the library's text tells whether the proof leans on it
  const isNarrow = claims.some((it) => it.status !== "proved" || it.for_these_params);
  return [badge("proved", isNarrow, condition)];
}

const isInText = ({ setup, guess }: Found): boolean =>
  guess.edit.source?.trimEnd() === setup.text.trimEnd();

/** What adding the law does, or why it cannot be added. */
function news(found: Found): Node[] {
  const {
    guess: { edit },
    isAdded,
  } = found;
  if (isInText(found))
    return [note(`The game's text has this ${edit.statement ?? "law"} already.`)];
  const remarks = withCode(edit.remarks);
  if (isAdded && edit.statement) {
    const title = element("strong", "", "Added. ");
    return [element("p", "", title, NEXT_STEPS[edit.statement], " ", ...remarks)];
  }
  return edit.remarks ? [note(edit.source ? "If you add it: " : "", ...remarks)] : [];
}

export class Guesser {
  private readonly answer = new AnswerBox(box("guessed"));
  private readonly format = byId("law-format", HTMLSelectElement);
  private found?: Found;

  constructor(private readonly bench: Bench) {
    onSubmit("guess-form", () => {
      launch(this.seek());
    });
    onClick("law-add", () => {
      launch(this.add());
    });
    onClick("law-copy", () => {
      launch(this.copy());
    });
    onClick("law-download", () => {
      const file = `${this.found?.setup.name ?? ""}_law.${ENDINGS[this.format.value] ?? ""}`;
      download(file, this.form?.out ?? "", "text/plain");
    });
    this.format.addEventListener("change", () => {
      if (this.found) this.show(this.found);
    });
  }

  clear(words = "Guess looks for a short law of the values, or of who wins."): void {
    this.found = undefined;
    this.enable();
    this.answer.show(note(words));
  }

  /** The answer in the chosen language. */
  private get form(): Pick<Reply, "out" | "problems"> | undefined {
    return this.found?.reply.forms?.[this.format.value];
  }

  private async seek(): Promise<void> {
    const setup = (await this.bench.settled())?.setup;
    if (!setup) return;
    this.clear("Looking for a law…");
    const reply = await this.answer.ask({
      game: gameOf(setup),
      name: "guess",
      options: rangeOptions(setup),
      formats: ["json", ...Object.keys(ENDINGS)],
    });
    const guess = parseAnswer(reply.forms?.json?.out ?? "") as Guess | Record<string, never>;
    const problems = [...reply.problems, ...(reply.forms?.json?.problems ?? [])];
    if (guess.status) this.show({ setup, guess: guess as Guess, reply, isAdded: false });
    else this.answer.show(...showErrors(problems));
  }

  private show(found: Found): void {
    this.found = found;
    this.enable();
    const { out = "", problems = [] } = this.form ?? {};
    const law = problems.length > 0 ? showErrors(problems) : [blackboard(out)];
    const warnings = found.reply.problems.map((problem) => showProblem(problem));
    const untried = found.guess.status === "conjectured" ? [note(NO_Z3)] : [];
    const about = [...verdict(found.guess), ...law, ...untried];
    const parts = found.isAdded ? [...news(found), ...about] : [...about, ...news(found)];
    this.answer.show(...parts, ...warnings);
    box("guessed").scrollTop = 0;
  }

  private enable(): void {
    const { found, form } = this;
    const hasLaw = found?.guess.status !== "none" && form?.problems.length === 0;
    control("law-copy").disabled = control("law-download").disabled = !hasLaw;
    control("law-add").disabled = !found?.guess.edit.source || found.isAdded || isInText(found);
  }

  /** The edit clears the panel, but the rules are as they were, so the law is shown again. */
  private async add(): Promise<void> {
    const { found } = this;
    if (!found?.guess.edit.source) return;
    this.bench.rewrite(found.guess.edit.source);
    box("prove").focus({ preventScroll: true });
    if (await this.bench.settled()) this.show({ ...found, isAdded: true });
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.form?.out ?? "");
      announce("The law is copied.");
    } catch {
      announce("This browser does not let the page copy. Select the law, or use Download.");
    }
  }
}
