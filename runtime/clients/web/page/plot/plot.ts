// Asks for a plot's points, says what they are, and has a picked one explained.
import { parseAnswer } from "../engine/answers";
import { Lane } from "../engine/lane";
import { Status, type Problem } from "../engine/protocol";
import { box, download, element, note, onClick } from "../frame/dom";
import { showErrors, showProblem } from "../frame/problems";
import { stoppedNote } from "../frame/stop";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf, rangeOptions, withParams, type Setup } from "../work/setup";
import { Dots, type DotsAnswer } from "./dots";
import { Figure } from "./figure";
import { MOST_DRAWN } from "./scene";

interface PlotAnswer {
  dots: DotsAnswer;
  stopped_at?: number;
}

function legend({ legend, period }: DotsAnswer): Node[] {
  const entry = (classes: string, label: string): Node =>
    element("li", "", element("span", classes), label);
  return [
    ...legend.map((ink) => entry(`ink ${ink.class}`, ink.label)),
    ...(period?.preperiod ? [entry("preperiod", "preperiod")] : []),
    ...(period ? [entry("period", period.label)] : []),
  ];
}

function caption({ dots, stopped_at }: PlotAnswer): Node {
  const sentences = [
    dots.order,
    stopped_at !== undefined && `Stopped at ${stopped_at}: fill in “up to” to go further.`,
    dots.x.length > MOST_DRAWN &&
      "Until you zoom in, the rarest kind of point hides those near it.",
    dots.grounds,
    (dots.kind || dots.positions?.[0]) && "Click a point to see why.",
  ];
  return note(sentences.filter(Boolean).join(" "));
}

export class PlotPanel implements Panel {
  private readonly lane = new Lane(() => {
    this.showInstead(stoppedNote());
  });
  private readonly figure = new Figure((index) => this.explain(index));
  /** Unless it is out of date. */
  private shown?: { dots: Dots; setup: Setup; svg: string };

  constructor(private readonly bench: Bench) {
    onClick("plot-save", () => {
      if (this.shown) download(`${this.shown.setup.name}.svg`, this.shown.svg, "image/svg+xml");
    });
  }

  restart(): void {
    this.showInstead();
  }

  drop(): void {
    this.lane.drop();
    this.shown = undefined;
    box("plot").ariaBusy = "true";
  }

  async update({ setup }: Compiled): Promise<void> {
    box("plot").ariaBusy = "true";
    const { status, problems, forms } = await this.lane.run({
      game: gameOf(setup),
      name: "plot",
      options: { ...rangeOptions(setup), dots: true },
      formats: ["json", "svg"],
    });
    const ofForms = Object.values(forms ?? {}).flatMap((form) => form.problems);
    const errors = showErrors([...problems, ...ofForms]);
    if (status !== Status.answered || errors.length > 0 || !forms?.json || !forms.svg) {
      this.showInstead(...errors.slice(0, 1));
      return;
    }
    const answer = parseAnswer(forms.json.out) as PlotAnswer;
    this.shown = { dots: new Dots(answer.dots), setup, svg: forms.svg.out };
    this.show(answer, problems);
    this.figure.show(this.shown.dots);
  }

  private show(answer: PlotAnswer, warnings: Problem[]): void {
    box("plot").ariaBusy = null;
    box("plot-picture").hidden = false;
    box("plot-area").ariaLabel = `A plot of ${answer.dots.title}`;
    box("plot-legend").replaceChildren(...legend(answer.dots));
    box("plot-notes").replaceChildren(caption(answer), ...warnings.map((it) => showProblem(it)));
  }

  private showInstead(...content: Node[]): void {
    this.shown = undefined;
    this.figure.show();
    box("plot").ariaBusy = null;
    box("plot-picture").hidden = true;
    box("plot-notes").replaceChildren(...content);
  }

  private explain(index: number): void {
    const position = this.shown?.dots.positionOf(index);
    if (!this.shown || !position) return;
    const { dots, setup } = this.shown;
    this.bench.explain({ position, setup: withParams(setup, dots.paramsOf(index)) });
  }
}
