// The reasoning for one position.
import { Lane, launch } from "../engine/lane";
import type { Reply } from "../engine/protocol";
import { AnswerBox } from "../frame/answer_box";
import { blackboard, box, field, LONGEST_BOARD, note, onSubmit, shorten } from "../frame/dom";
import { showFieldProblems } from "../frame/problems";
import { samplesOf } from "../frame/samples";
import { stoppedNote } from "../frame/stop";
import type { Bench, Compiled, Panel, Subject } from "../panel";
import { gameOf, hasSameRules, withParams, type Setup } from "../work/setup";
import { Peek } from "./peek";
import { noteExplained } from "./subject";

const SAMPLE_SIZE = 6;
/** Of the lists that “every move” lengthens. An answer too long for the page gets the next. */
const LIMITS = [5000, 200, 10];
const OLD_RULES = "By the old rules, with which the game in progress began:";

const isOld = (own: Setup, now: Setup | undefined): boolean =>
  own.text !== now?.text ||
  own.misere !== now.misere ||
  [...now.params.keys()].some((name) => !own.params.has(name));

const ownParams = (own: Setup, now: Setup | undefined): [string, string][] =>
  [...own.params].filter(([name, text]) => now?.params.get(name) !== text);

/** The table may show other values of these than the fields do. */
function paramsInQuery({ setup, outline }: Compiled): [string, string][] {
  const words = setup.query.split(/[^\p{L}\p{N}_]+/u);
  return outline.params.flatMap(({ name, value }) => (words.includes(name) ? [[name, value]] : []));
}

/** How the subject's game differs from the one that the page shows, or from some of its cells. */
function differences(own: Setup, game: Compiled | undefined): string[] {
  const isPlain = game && hasSameRules(own, game.setup);
  const params = isPlain ? paramsInQuery(game) : ownParams(own, game?.setup);
  const settings = params.map(([name, text]) => `${name} = ${shorten(text, 200)}`).join(", ");
  return [
    ...(isOld(own, game?.setup) ? [OLD_RULES] : []),
    ...(settings ? [`With ${settings}:`] : []),
  ];
}

/** What was clicked, and the page's game then. */
interface Click {
  subject: Subject;
  beside?: Setup;
}

/** Under new rules, a cell keeps the params that the query gave it, while the query stays. */
function carriedOver(click: Click, game: Compiled | undefined): Click | undefined {
  const { subject, beside } = click;
  if (!game || !beside) return !game && !beside ? click : undefined;
  const { setup, outline } = game;
  if (hasSameRules(setup, beside)) return click;
  if (!setup.query || setup.query !== beside.query || isOld(subject.setup, beside))
    return undefined;
  const kept = ownParams(subject.setup, beside).filter(([name]) =>
    outline.params.some((it) => it.name === name),
  );
  return { subject: { ...subject, setup: withParams(setup, kept) }, beside: setup };
}

export class WhyPanel implements Panel {
  private readonly answer = new AnswerBox(box("explanation"));
  private readonly sampler = new Lane(() => {
    if (box("explanation").ariaBusy) this.answer.show(stoppedNote());
  });
  private readonly peek = new Peek();
  /** It lasts no longer than the field has its position. */
  private clicked?: Click;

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
    const game = await this.bench.settled();
    field("position").value = subject.position;
    this.clicked = { subject, beside: game?.setup };
    this.peek.show(subject.position);
    await this.ask(subject, game);
  }

  private async refresh(): Promise<void> {
    const game = await this.bench.settled();
    const position = field("position").value.trim() || field("position").placeholder;
    const { clicked } = this;
    this.clicked = clicked?.subject.position === position ? carriedOver(clicked, game) : undefined;
    const subject = this.clicked?.subject ?? (game && position && { position, setup: game.setup });
    if (subject) await this.ask(subject, game);
    else this.clear();
  }

  private async ask(subject: Subject, game: Compiled | undefined): Promise<void> {
    noteExplained(subject);
    const { out, problems } = await this.askWithinRoom(subject);
    const preface = differences(subject.setup, game);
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
