// The picture that answers: it zooms, names the point that is pointed at, and lets it be picked.
import { box, byId, element, onClick, shape, shorten } from "../frame/dom";
import type { Dots } from "./dots";
import { followGestures, type Gestured } from "./gestures";
import { drawAxes, fit, paintPoints } from "./painting";
import { Scene } from "./scene";

const ZOOM_STEP = 2;
const REACH_PIXELS = 24;
const LABEL_GAP = 14;
const LONGEST_LABEL = 160;
const ZOOMS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };
const STEPS: Record<string, [direction: [number, number], isFar: boolean]> = {
  ArrowLeft: [[-1, 0], false],
  ArrowRight: [[1, 0], false],
  ArrowUp: [[0, 1], false],
  ArrowDown: [[0, -1], false],
  Home: [[-1, 0], true],
  End: [[1, 0], true],
  PageUp: [[0, 1], true],
  PageDown: [[0, -1], true],
};

function describe(dots: Dots, index: number): Node[] {
  const [position, keys] = [dots.positionOf(index), dots.keysOf(index)];
  const value = String(dots.answer.values[index]);
  const main = position ? `${shorten(position, LONGEST_LABEL)} = ${value}` : value;
  const where = keys ? [element("div", "note", shorten(keys, LONGEST_LABEL))] : [];
  return [element("code", "", main), ...where];
}

export class Figure implements Gestured {
  private readonly area = box("plot-area");
  private readonly axes = shape("svg", { id: "plot-axes", "aria-hidden": "true" });
  private scene?: Scene;
  /** The point that the keyboard is at, or that was last clicked. */
  private chosen?: number;
  /** The point that has the label. */
  private named?: number;
  private isDue = false;

  constructor(private readonly onPick: (index: number) => void) {
    this.area.prepend(this.axes);
    followGestures(this.area, this);
    onClick("plot-smaller", () => this.zoom(1 / ZOOM_STEP));
    onClick("plot-larger", () => this.zoom(ZOOM_STEP));
    onClick("plot-reset", () => this.zoom(0));
    this.area.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(this.area);
    const themes = new MutationObserver(() => this.draw());
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  show(dots?: Dots): void {
    this.scene = dots && new Scene(dots);
    this.chosen = undefined;
    this.name(undefined);
    this.draw();
  }

  /** Without a place, about the chosen point if that is in sight, or else the middle. */
  zoom(factor: number, at?: [number, number]): void {
    if (!this.scene) return;
    const { scene, chosen } = this;
    const { x, y } = scene;
    const centre = !at && chosen !== undefined && scene.shows(chosen) ? chosen : undefined;
    if (centre !== undefined) at = scene.pixelOf(centre);
    x.zoom(factor, at?.[0] ?? (x.start + x.end) / 2);
    y.zoom(factor, at?.[1] ?? (y.start + y.end) / 2);
    if (centre !== undefined) scene.reveal(centre);
    this.drawSoon();
  }

  pan(right: number, down: number): void {
    this.scene?.x.pan(right);
    this.scene?.y.pan(down);
    this.drawSoon();
  }

  hover(at?: [number, number]): void {
    this.name(at ? this.scene?.pointAt(...at, REACH_PIXELS) : this.chosen);
  }

  click(at: [number, number]): void {
    this.hover(at);
    this.chosen = this.named;
    if (this.chosen !== undefined) this.onPick(this.chosen);
  }

  private press(event: KeyboardEvent): void {
    const { scene, chosen } = this;
    if (!scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const [factor, step] = [ZOOMS[event.key], STEPS[event.key]];
    if (factor !== undefined) {
      this.zoom(factor);
    } else if (step) {
      const isFirstStep = chosen === undefined && !step[1];
      const from = chosen ?? scene.drawn[0] ?? 0;
      this.walkTo(scene, isFirstStep ? from : scene.dots.neighbour(from, ...step));
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.named !== undefined) this.onPick(this.named);
    } else {
      return;
    }
    event.preventDefault();
  }

  private walkTo(scene: Scene, index: number): void {
    scene.reveal(index);
    if (!scene.isWhole) this.drawSoon();
    this.name((this.chosen = index));
  }

  private name(index: number | undefined): void {
    if (index === this.named) return;
    this.named = index;
    const dots = this.scene?.dots;
    const isNamed = dots && index !== undefined;
    box("plot-label").replaceChildren(...(isNamed ? describe(dots, index) : []));
    this.area.classList.toggle("explains", Boolean(isNamed && dots.positionOf(index)));
    this.placeLabel();
  }

  /** Above the point if there is room, and never over it or outside the picture. */
  private placeLabel(): void {
    const { scene, named, area } = this;
    const [ring, label] = [box("plot-ring"), box("plot-label")];
    const isInSight = scene && named !== undefined && scene.shows(named);
    area.classList.toggle("names", Boolean(isInSight));
    if (!isInSight) return;
    const [x, y] = scene.pixelOf(named);
    const { offsetWidth: width, offsetHeight: height } = label;
    const left = Math.max(0, Math.min(x - width / 2, area.clientWidth - width));
    const top = y > height + LABEL_GAP ? y - height - LABEL_GAP : y + LABEL_GAP;
    ring.style.translate = `${x}px ${y}px`;
    label.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }

  /** Gestures come faster than frames. */
  private drawSoon(): void {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  private draw(): void {
    this.isDue = false;
    const { scene, area } = this;
    if (!scene || area.clientWidth === 0) return;
    fit(scene, area.clientWidth, area.clientHeight);
    scene.choose();
    // The legend's swatches have the theme's colours.
    const inks = [...box("plot-legend").querySelectorAll(".ink")].map((swatch) => {
      const { backgroundColor, color } = getComputedStyle(swatch);
      return { backgroundColor, color };
    });
    paintPoints(byId("plot-points", HTMLCanvasElement), scene, inks);
    this.axes.replaceChildren(...drawAxes(scene));
    area.classList.toggle("zoomed", !scene.isWhole);
    this.placeLabel();
  }
}
