// The picture. It is shown as an image, in which nothing can run.
import { box, button, download, element, note } from "./dom";
import { Lane } from "./lane";
import { showErrors } from "./problems";
import { Status } from "./protocol";
import { gameOf, rangeOptions, type Setup } from "./setup";

const TYPE = "image/svg+xml";

export class PlotPanel {
  private readonly lane = new Lane(() => {
    this.showInstead(note("Stopped."));
  });
  private address = "";
  private drawn?: Setup;

  /** Does nothing while the picture is hidden, or up to date. */
  async update(setup: Setup): Promise<void> {
    if (box("plot").hidden || this.drawn === setup) return;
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
    this.drawn = setup;
  }

  /** The picture is out of date. */
  drop(): void {
    this.lane.drop();
    box("plot").ariaBusy = "true";
  }

  showInstead(...content: Node[]): void {
    URL.revokeObjectURL(this.address);
    this.drawn = undefined;
    box("plot").ariaBusy = null;
    box("plot").replaceChildren(...content);
  }
}
