// The reasoning for one position.
import { Lane, launch } from "../engine/lane";
import type { Reply } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { blackboard, box, field, LONGEST_BOARD, note, onSubmit, shorten } from "../frame/dom";
import { showFieldProblems } from "../frame/problems";
import { samplesOf } from "../frame/samples";
import { stoppedNote } from "../frame/stop";
import type { Bench, Compiled, Panel, Subject } from "../panel";
import { gameOf, hasSameRules, type Setup } from "../work/setup";
import { Peek } from "./peek";
import { noteExplained } from "./subject";

const SAMPLE_SIZE = 6;
/** Of the lists that “every move” lengthens. An answer too long for the page gets the next. */
const LIMITS = [5000, 200, 10];
const OLD_RULES = "By the old rules, with which the game in progress began:";

/** How the subject's game differs from the one that the page shows. */
function differences(own: Setup, now: Setup | undefined): string[] {
  const isOld =
    own.text !== now?.text ||
    own.misere !== now.misere ||
    [...now.params.keys()].some((name) => !own.params.has(name));
  const params = [...own.params].filter(([name, text]) => now?.params.get(name) !== text);
  const settings = params.map(([name, text]) => `${name} = ${shorten(text, 200)}`).join(", ");
  return [...(isOld ? [OLD_RULES] : []), ...(settings ? [`With ${settings}:`] : [])];
}

export class WhyPanel implements Panel {
  private readonly answer = new AnswerBox(box("explanation"));
  private readonly sampler = new Lane(() => {
    if (box("explanation").ariaBusy) this.answer.show(stoppedNote());
  });
  private readonly peek = new Peek();
  /** What was clicked, and the page's game then. It lasts until that or the field is changed. */
  private clicked?: { subject: Subject; beside?: Setup };

  constructor(private readonly bench: Bench) {
    onSubmit("explain-form", () => {
      launch(this.refresh());
    });
    field("all-moves").addEventListener("change", () => {
      launch(this.refresh());
    });
  }

  restart(): void {
    this.clicked = undefined;
    field("position").value = field("position").placeholder = "";
  }

  drop(): void {
    this.sampler.drop();
    this.answer.drop();
    this.peek.hide();
  }

  clear(): void {
    this.answer.show();
  }

  async update(game: Compiled): Promise<void> {
    const [sample = ""] = await samplesOf(game, [SAMPLE_SIZE], this.sampler);
    field("position").placeholder = sample;
    await this.refresh();
  }

  async explain(subject: Subject): Promise<void> {
    const now = (await this.bench.settled())?.setup;
    field("position").value = subject.position;
    this.clicked = { subject, beside: now };
    this.peek.show(subject.position);
    await this.ask(subject, now);
  }

  private async refresh(): Promise<void> {
    const now = (await this.bench.settled())?.setup;
    const position = field("position").value.trim() || field("position").placeholder;
    if (!this.isStillClicked(position, now)) this.clicked = undefined;
    const subject = this.clicked?.subject ?? (now && position && { position, setup: now });
    if (subject) await this.ask(subject, now);
    else this.clear();
  }

  private isStillClicked(position: string, now: Setup | undefined): boolean {
    const { subject, beside } = this.clicked ?? {};
    const isSameGame = now && beside ? hasSameRules(now, beside) : now === beside;
    return isSameGame && position === subject?.position;
  }

  private async ask(subject: Subject, now: Setup | undefined): Promise<void> {
    noteExplained(subject);
    const { out, problems } = await this.askWithinRoom(subject);
    const preface = differences(subject.setup, now);
    const shown = [...preface.map((text) => note(text)), ...showFieldProblems(problems)];
    this.answer.show(...shown, ...(out ? [blackboard(out)] : []));
    box("explanation").scrollTo(0, 0);
    const verdict = out.split("\n", 1).join("") || subject.position;
    this.peek.reword([...preface, verdict].join(" "));
    this.bench.mark(subject.setup, problems);
  }

  /** Shorter lists keep every conclusion, which a cut in the text might not. */
  private async askWithinRoom(subject: Subject, [limit, ...lower] = LIMITS): Promise<Reply> {
    const all = field("all-moves").checked;
    const options = { position: subject.position, all, limit: String(limit) };
    const game = gameOf(subject.setup);
    const reply = await this.answer.ask({ game, name: "explain", options, format: "text" });
    const isCut = reply.out.length > LONGEST_BOARD;
    return isCut && all && lower.length > 0 ? this.askWithinRoom(subject, lower) : reply;
  }
}
