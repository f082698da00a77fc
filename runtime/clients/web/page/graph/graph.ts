// The game graph from a position.
import { Lane, launch } from "../engine/lane";
import { isError, Status, type Reply } from "../engine/protocol";
import {
  box,
  control,
  download,
  element,
  field,
  note,
  onClick,
  onSubmit,
  shorten,
} from "../frame/dom";
import { announce } from "../frame/notice";
import { showErrors, showFieldProblems } from "../frame/problems";
import { samplesOf } from "../frame/samples";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf, type Setup } from "../work/setup";
import type { GameGraph } from "./answer";
import { fitDepth, smallSample, type Ask, type Attempt } from "./fit";
import { layOut } from "./layout";
import { drawLegend } from "./picture";
import { GraphView } from "./view";

/** For each try at a position that the user did not choose. */
const BRIEF_SECONDS = 5;
const SAMPLE_SIZES = [2, 3, 4, 6];

function describe(graph: GameGraph, loweredTo: number | undefined): HTMLElement {
  const count = graph.positions.length;
  const start = element("code", "", shorten(graph.start, 40));
  const shown = note(`${count} position${count === 1 ? "" : "s"} from `, start, ". ");
  if (loweredTo) shown.append(`More is too large to draw, so it stops at depth ${loweredTo}. `);
  if (graph.basis === "formula") shown.append("Values rest on the file’s formula, not proved. ");
  if (graph.symmetry) shown.append("Values use the file’s symmetry. ");
  shown.append("Click one to see why.");
  return shown;
}

/** The library's cures for a limit are the ones that have just been tried. */
function refusal({ status, problems }: Reply): Node[] {
  const reason = problems.find(isError)?.message;
  if (status !== Status.limit || !reason) return showErrors(problems);
  return [
    note(`Even the first moves from here cannot be drawn (${reason}). Try a smaller position.`),
  ];
}

export class GraphPanel implements Panel {
  private readonly view = new GraphView();
  private readonly lane = new Lane(() => {
    if (!this.drawn) this.showInstead(note("Stopped. Press Draw to try again."));
  });
  private game?: Compiled;
  private drawn?: { setup: Setup; options: Attempt["options"] };
  private picked?: string;

  constructor(private readonly bench: Bench) {
    onSubmit("graph-form", () => {
      if (this.game) launch(this.update(this.game));
    });
    onClick("graph-follow", () => {
      field("graph-position").value = this.picked ?? "";
      box("graph-draw").focus({ preventScroll: true }); // this one is about to be disabled
      if (this.game) launch(this.update(this.game));
    });
    onClick("graph-dot", () => launch(this.save("dot", "text/vnd.graphviz")));
    onClick("graph-csv", () => launch(this.save("csv", "text/csv")));
  }

  restart(): void {
    field("graph-position").value = field("graph-depth").value = "";
    this.showInstead();
  }

  drop(): void {
    this.lane.drop();
    this.game = this.drawn = this.picked = undefined;
    box("graph-answer").ariaBusy = "true";
    box("graph-answer").inert = true;
    this.enableTools();
  }

  async update(game: Compiled): Promise<void> {
    this.drop();
    this.game = game;
    const { setup } = game;
    const typed = field("graph-position").value.trim();
    const seconds = typed ? 0 : BRIEF_SECONDS;
    const ask: Ask = (options) =>
      this.lane.run({ game: gameOf(setup), name: "graph", options, seconds });
    const samples = typed ? [typed] : await samplesOf(game, SAMPLE_SIZES, this.lane);
    const position = await smallSample(ask, samples);
    if (!typed) field("graph-position").placeholder = position;
    this.show(setup, await fitDepth(ask, position, field("graph-depth").value.trim()));
  }

  private show(setup: Setup, { options, reply, graph, loweredTo }: Attempt): void {
    this.showInstead(...refusal(reply));
    if (!graph) return;
    this.drawn = { setup, options };
    this.enableTools();
    field("graph-depth").placeholder = options.depth || "all";
    const warnings = showFieldProblems(reply.problems);
    box("graph-notes").replaceChildren(...warnings, drawLegend(graph), describe(graph, loweredTo));
    this.view.show(layOut(graph), (position) => {
      this.picked = position;
      this.enableTools();
      this.bench.explain({ position, setup });
    });
  }

  private showInstead(...reason: Node[]): void {
    box("graph-answer").ariaBusy = null;
    box("graph-answer").inert = false;
    box("graph-notes").replaceChildren();
    this.view.clear(...reason);
  }

  private enableTools(): void {
    for (const tool of box("graph-tools").querySelectorAll("button")) tool.disabled = !this.drawn;
    control("graph-follow").disabled = !this.picked;
  }

  private async save(format: "dot" | "csv", type: string): Promise<void> {
    if (!this.drawn) return;
    const { setup, options } = this.drawn;
    const question = { game: gameOf(setup), name: "graph", options, formats: [format] };
    const { forms, problems } = await this.lane.run(question);
    const form = forms?.[format];
    const errors = showErrors(form?.problems ?? problems);
    if (form && errors.length === 0) download(`${setup.name}.${format}`, form.out, type);
    else announce(...errors);
  }
}
