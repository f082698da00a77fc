// Compiles the game as it is edited, and keeps the panels in step with it.
import { parseAnswer, type Outline } from "./engine/answers";
import { Lane, launch } from "./engine/lane";
import { Status, type Problem } from "./engine/protocol";
import { box, field, note, onClick } from "./frame/dom";
import { showErrors } from "./frame/problems";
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
import { fileName, gameOf, nameOf, toFragment, type Setup } from "./work/setup";
import { remember, showInAddress } from "./work/storage";

/** How long typing must pause before the work starts. */
const PAUSE_MS = 250;

export class Workbench implements Bench {
  readonly checker = new Checker(this);

  private name = "game";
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
    this.showNoGame(note("Stopped. Change something, or press Run, to go on."));
  });
  private readonly params = new ParamFields(() => {
    this.schedule();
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

  constructor(savedEditor: unknown) {
    const schedule = (): void => {
      this.schedule();
    };
    this.editor = new Editor(savedEditor, schedule);
    for (const id of ["misere", "query", "bound", "outcomes"]) {
      field(id).addEventListener("input", schedule);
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
    };
  }

  load(setup: Setup): void {
    this.name = setup.name;
    this.signature = undefined;
    this.editor.text = setup.text;
    this.params.restart(setup.params);
    field("misere").checked = setup.misere;
    field("query").value = setup.query;
    field("bound").value = setup.bound;
    field("outcomes").checked = setup.outcomes;
    for (const panel of this.panels) panel.restart();
    this.play.resume(undefined);
    this.run();
  }

  save(): void {
    const fragment = toFragment(this.setup);
    remember({ fragment, editor: this.editor.toJSON() });
    showInAddress(fragment);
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
    this.save();
    box("file-name").textContent = fileName(this.setup);
    document.title = `${this.setup.name} · grundy playground`;
    this.play.noteSetup(this.setup);
    this.compiling = this.compile();
    launch(this.compiling);
  }

  /** First as the file has it, to learn which params there are, and then with the fields. */
  private async compile(): Promise<Compiled | undefined> {
    const bare = await this.outline({ ...this.setup, params: new Map() });
    box("params").hidden = !bare; // they would be those of an earlier text
    if (!bare) return undefined;
    this.params.setDefaults(bare.params);
    const { setup } = this;
    showInAddress(toFragment(setup));
    const outline = setup.params.size > 0 ? await this.outline(setup) : bare;
    return outline && this.showGame(setup, outline);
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
