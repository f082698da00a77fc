// The picture. It is shown as an image, in which nothing can run.
import { box, button, download, element, note } from "../frame/dom";
import { Lane } from "../engine/lane";
import { showErrors } from "../frame/problems";
import { Status } from "../engine/protocol";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf, rangeOptions } from "../work/setup";

const TYPE = "image/svg+xml";

export class PlotPanel implements Panel {
  private readonly lane = new Lane(() => {
    this.showInstead(note("Stopped."));
  });
  private address = "";

  constructor(readonly bench: Bench) {}

  restart(): void {
    this.showInstead();
  }

  async update({ setup }: Compiled): Promise<void> {
    const question = { game: gameOf(setup), name: "plot", options: rangeOptions(setup) };
    box("plot").ariaBusy = "true";
    const { status, out: svg, problems } = await this.lane.run({ ...question, format: "svg" });
    if (status !== Status.answered) {
      this.showInstead(...showErrors(problems));
      return;
    }
    const image = element("img");
    image.alt = `A plot of the values of ${setup.name}; the table has them as text`;
    const save = (): void => {
      download(`${setup.name}.svg`, svg, TYPE);
    };
    this.showInstead(image, note(button("Download the picture", save, "link")));
    image.src = this.address = URL.createObjectURL(new Blob([svg], { type: TYPE }));
  }

  /** The picture is out of date. */
  drop(): void {
    this.lane.drop();
    box("plot").ariaBusy = "true";
  }

  showInstead(...content: Node[]): void {
    URL.revokeObjectURL(this.address);
    box("plot").ariaBusy = null;
    box("plot").replaceChildren(...content);
  }
}
