// The picture. It is shown as an image, in which nothing can run.
import { box, button, download, element, note } from "./dom";
import { Lane } from "./lane";
import { showErrors } from "./problems";
import { command, rangeOptions, type Setup } from "./setup";

const FILE = "plot.svg";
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
    const options = ["-o", FILE, ...rangeOptions(setup)];
    const job = { ...command(setup, "plot", options, setup.query), product: FILE };
    box("plot").ariaBusy = "true";
    const reply = await this.lane.run(job);
    const svg = reply.product;
    if (svg === undefined) {
      this.showInstead(...showErrors(reply.problems));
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
