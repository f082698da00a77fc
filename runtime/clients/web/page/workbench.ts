// Compiles the game as it is edited, and keeps the panels in step with it.
import { parseAnswer, type Outline } from "./engine/answers";
import { Lane, launch } from "./engine/lane";
import { isError, Status, type Problem } from "./engine/protocol";
import { box, button, field, note, onClick } from "./frame/dom";
import { showErrors } from "./frame/problems";
import { stoppedNote } from "./frame/stop";
import { chosenView, setUpTabs } from "./frame/tabs";
import { GraphPanel } from "./graph/graph";
import { LawPanel } from "./law/law";
import type { Bench, Compiled, Panel, Subject } from "./panel";
import { PlayPanel } from "./play/play";
import { PlotPanel } from "./plot/plot";
import { QuotientPanel } from "./quotient/quotient";
import { Checker } from "./rules/check";
import { Editor } from "./rules/editor";
import { ParamFields } from "./rules/params";
import { SweepPanel } from "./sweep/sweep";
import { TablePanel } from "./table/table";
import { WhyPanel } from "./why/why";
import { showCut } from "./work/news";
import { fileName, gameOf, nameOf, type Setup } from "./work/setup";

/** How long typing must pause before the work starts. */
const PAUSE_MS = 250;
const MOST_STRAYS = 10;

/** What the bench tells whoever keeps its game. */
export interface Keeper {
  /** The user has changed the setup. */
  onEdit(): void;
  /** Changes have paused. */
  onPause(): void;
  onMatch(saved: unknown): void;
  /** The game was opened with values for params that it lacks. */
  onStrays(problems: Problem[]): void;
}

export class Workbench implements Bench {
  readonly checker = new Checker(this);
  keeper?: Keeper;

  private name = "game";
  private isCut = false;
  /** How the setup came to be as it is. */
  private cause: "opened" | "edited" | "followed" = "opened";
  /** Of the main kind. When it changes, the positions typed before mean nothing. */
  private signature?: string;
  private timer?: ReturnType<typeof setTimeout>;
  /** Of the setup as it stands. There is none during the pause after an edit, or after Stop. */
  private compiling?: Promise<Compiled | undefined>;
  private game?: Compiled;
  /** The views that have been given `game`. */
  private readonly updated = new Set<Panel>();

  private readonly editor: Editor;
  private readonly lane = new Lane(() => {
    this.compiling = undefined;
    this.showNoGame(stoppedNote());
  });
  private readonly params = new ParamFields(() => {
    this.noteEdit();
  });
  private readonly table = new TablePanel(this);
  private readonly why = new WhyPanel(this);
  private readonly play = new PlayPanel(this);
  private readonly views = new Map<string, Panel>([
    ["plot", new PlotPanel(this)],
    ["play", this.play],
    ["graph", new GraphPanel(this)],
    ["law", new LawPanel(this)],
    ["sweep", new SweepPanel(this)],
    ["quotient", new QuotientPanel(this)],
  ]);
  private readonly panels = [this.table, this.why, ...this.views.values()];

  constructor() {
    this.editor = new Editor(() => {
      this.isCut = false;
      this.noteEdit();
    });
    this.play.onChange = () => this.keeper?.onMatch(this.play.saved);
    for (const id of ["misere", "query", "bound", "outcomes"]) {
      field(id).addEventListener("input", () => {
        this.noteEdit();
      });
    }
    onClick("run", () => {
      this.run();
    });
    setUpTabs(() => {
      this.updateView();
    });
  }

  get setup(): Setup {
    return {
      name: nameOf(this.editor.text, this.name),
      text: this.editor.text,
      params: new Map(this.params.overrides),
      misere: field("misere").checked,
      query: field("query").value.trim(),
      bound: field("bound").value.trim(),
      outcomes: field("outcomes").checked,
      isCut: this.isCut,
    };
  }

  /** Of the editor, as JSON data. */
  get history(): unknown {
    return this.editor.toJSON();
  }

  load(setup: Setup, history: unknown, match: unknown): void {
    this.cause = "opened";
    this.signature = undefined;
    this.fill(setup, history);
    for (const panel of this.panels) panel.restart();
    this.play.resume(match);
    this.run();
  }

  /** The same game has been changed elsewhere. */
  follow(setup: Setup, history: unknown): void {
    this.cause = "followed";
    this.fill(setup, history);
    this.schedule();
  }

  private fill(setup: Setup, history: unknown): void {
    this.name = setup.name;
    this.isCut = setup.isCut;
    this.editor.open(setup.text, history);
    this.params.restart(setup.params);
    field("misere").checked = setup.misere;
    field("query").value = setup.query;
    field("bound").value = setup.bound;
    field("outcomes").checked = setup.outcomes;
  }

  async settled(): Promise<Compiled | undefined> {
    if (!this.compiling) this.run();
    return this.compiling;
  }

  explain(subject: Subject): void {
    launch(this.why.explain(subject));
  }

  mark(setup: Setup, problems: Problem[]): void {
    if (setup.text === this.editor.text) this.editor.addProblems(fileName(setup), problems);
  }

  setParams(params: [string, string][]): void {
    this.params.replace(params);
  }

  rewrite(text: string): void {
    this.editor.text = text;
  }

  private noteEdit(): void {
    this.cause = "edited";
    this.keeper?.onEdit();
    this.schedule();
  }

  private schedule(): void {
    this.dropWork();
    this.timer = setTimeout(() => {
      this.run();
    }, PAUSE_MS);
  }

  private dropWork(): void {
    clearTimeout(this.timer);
    this.compiling = this.game = undefined;
    this.updated.clear();
    for (const part of [this.lane, this.checker, ...this.panels]) part.drop();
  }

  /** Brings everything up to date at once. */
  private run(): void {
    this.dropWork();
    this.keeper?.onPause();
    box("file-name").textContent = fileName(this.setup);
    document.title = `${this.setup.name} · grundy playground`;
    this.play.noteSetup(this.setup);
    this.compiling = this.compile();
    launch(this.compiling);
  }

  /** First as the file has it, to learn which params there are, and then with the fields. */
  private async compile(): Promise<Compiled | undefined> {
    const given = this.setup;
    if (given.isCut) this.holdBack();
    const bare = given.isCut ? undefined : await this.outline({ ...given, params: new Map() });
    box("params").hidden = !bare; // they would be those of an earlier text
    if (!bare) return undefined;
    this.params.setDefaults(bare.params);
    const { setup } = this;
    const strays = [...given.params].filter(([name]) => !setup.params.has(name));
    if (strays.length > 0) await this.noteStrays(given, strays);
    const outline = setup.params.size > 0 ? await this.outline(setup) : bare;
    return outline && this.showGame(setup, outline);
  }

  /** An edit clears a field on purpose. Otherwise the library says what was probably meant. */
  private async noteStrays(setup: Setup, strays: [string, string][]): Promise<void> {
    if (this.cause === "edited") {
      this.keeper?.onEdit();
      this.keeper?.onPause();
    } else if (this.cause === "opened") {
      const problems: Problem[] = [];
      for (const stray of strays.slice(0, MOST_STRAYS)) {
        const game = { ...gameOf(setup), params: [stray] };
        problems.push(...(await this.lane.run({ game, name: "outline" })).problems);
      }
      this.keeper?.onStrays(problems.filter(isError));
    }
  }

  /** No value is shown of a game that is not the one that was meant. */
  private holdBack(): void {
    const accept = button("Use it as it is", () => {
      this.isCut = false;
      this.noteEdit();
      box("run").focus({ preventScroll: true });
    });
    this.showNoGame(showCut(), accept);
  }

  private async outline(setup: Setup): Promise<Outline | undefined> {
    const { status, out, problems } = await this.lane.run({ game: gameOf(setup), name: "outline" });
    this.editor.clearProblems();
    this.mark(setup, problems);
    if (status === Status.answered) return parseAnswer(out) as Outline;
    const isMarked = problems.every(({ place }) => place?.file === fileName(setup));
    const advice = note("The game has a mistake, which is marked in its text.");
    this.showNoGame(...(isMarked ? [advice] : showErrors(problems)));
    return undefined;
  }

  private showGame(setup: Setup, outline: Outline): Compiled {
    const signature = outline.kind?.signature;
    if (this.signature !== undefined && signature !== this.signature) {
      for (const panel of this.panels) panel.restart();
    }
    this.signature = signature;
    this.params.showValues(outline.params);
    this.play.noteSetup(setup);
    box("no-game").replaceChildren();
    box("convention").textContent = outline.convention;
    box("misere-choice").hidden = !setup.misere && (outline.is_misere || outline.is_scoring);
    const game: Compiled = { setup, outline, sample: (size) => this.table.sample(size) };
    this.game = game;
    launch(this.table.update(game));
    launch(this.why.update(game));
    this.updateView();
    return game;
  }

  /** Old values beside new rules would be wrong ones, so the styles hide the views behind this. */
  private showNoGame(...reason: Node[]): void {
    box("no-game").replaceChildren(...reason);
    box("convention").textContent = "";
    this.table.clear();
    this.why.clear();
  }

  private updateView(): void {
    const view = this.views.get(chosenView());
    if (!this.game || !view || this.updated.has(view)) return;
    this.updated.add(view);
    launch(view.update(this.game));
  }
}
