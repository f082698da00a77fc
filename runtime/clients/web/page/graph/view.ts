// The window on a game graph: zooming, and picking a position by pointer or keyboard.
import { box, markCurrent, onClick } from "../frame/dom";
import type { Layout } from "./layout";
import { drawGraph } from "./picture";

const ZOOM_STEP = 1.25;
const MOST_ZOOM = 3;
/** At this the text has 10.5 px. */
const READABLE_ZOOM = 0.75;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const nodeAt = ({ target }: Event): SVGElement | null =>
  target instanceof Element ? target.closest<SVGElement>(".node") : null;

export class GraphView {
  private readonly holder = box("graph-view");
  private shown?: { layout: Layout; picture: SVGSVGElement; onPick(position: string): void };
  /** 0 until the picture has been in sight. */
  private zoom = 0;

  constructor() {
    new ResizeObserver(() => this.place()).observe(this.holder);
    onClick("graph-smaller", () => this.zoomTo(this.zoom / ZOOM_STEP));
    onClick("graph-larger", () => this.zoomTo(this.zoom * ZOOM_STEP));
    onClick("graph-fit", () => this.zoomTo(0));
    this.holder.addEventListener("click", (event) => this.pick(nodeAt(event)));
    this.holder.addEventListener("keydown", (event) => this.press(event));
    this.holder.addEventListener("pointerover", (event) => this.trace(nodeAt(event)));
    this.holder.addEventListener("focusin", (event) => this.trace(nodeAt(event)));
    this.holder.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // a pinch on a touchpad comes with Ctrl too
      event.preventDefault();
      this.zoomTo(this.zoom * ZOOM_STEP ** (-Math.sign(event.deltaY) / 2));
    });
  }

  clear(...reason: Node[]): void {
    this.shown = undefined;
    this.holder.replaceChildren(...reason);
  }

  show(layout: Layout, onPick: (position: string) => void): void {
    this.shown = { layout, picture: drawGraph(layout), onPick };
    this.holder.replaceChildren(this.shown.picture);
    this.zoom = 0;
    this.place();
  }

  /** With the start in sight, at a size that can be read, and no box lower than a button. */
  private place(): void {
    const { holder } = this;
    if (!this.shown || this.zoom > 0 || holder.offsetWidth === 0) return;
    const { layout } = this.shown;
    const lowest = Math.min(...layout.boxes.map(({ height }) => height));
    const touchable = box("graph-fit").offsetHeight / lowest;
    this.zoomTo(Math.max(READABLE_ZOOM, touchable, this.zoomToFit(layout)));
    const { x = 0, y = 0 } = layout.boxes[0] ?? {};
    holder.scrollLeft = x * this.zoom - holder.clientWidth / 2;
    holder.scrollTop = y * this.zoom - holder.clientHeight / 2;
  }

  private zoomToFit({ width, height }: Layout): number {
    const { offsetWidth, offsetHeight } = this.holder;
    return Math.min(1, (offsetWidth - 4) / width, (offsetHeight - 4) / height);
  }

  /** What is in the middle stays there. */
  private zoomTo(wanted: number): void {
    if (!this.shown) return;
    const { holder } = this;
    const { layout, picture } = this.shown;
    const x = (holder.scrollLeft + holder.clientWidth / 2) / holder.scrollWidth;
    const y = (holder.scrollTop + holder.clientHeight / 2) / holder.scrollHeight;
    this.zoom = Math.min(MOST_ZOOM, Math.max(wanted, this.zoomToFit(layout)));
    picture.setAttribute("width", String(layout.width * this.zoom));
    picture.setAttribute("height", String(layout.height * this.zoom));
    holder.scrollLeft = x * holder.scrollWidth - holder.clientWidth / 2;
    holder.scrollTop = y * holder.scrollHeight - holder.clientHeight / 2;
    holder.dispatchEvent(new Event("scroll")); // its shades may change though it has not moved
  }

  private pick(node: SVGElement | null): void {
    const picked = this.shown?.layout.boxes[Number(node?.dataset.touch)];
    if (!node || !picked) return;
    markCurrent(this.holder, node);
    this.shown?.onPick(picked.node.position);
  }

  private press(event: KeyboardEvent): void {
    const [node, step] = [nodeAt(event), STEPS[event.key]];
    if (!node || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const next = `[data-touch="${Number(node.dataset.touch) + (step ?? 0)}"]`;
    if (step) this.holder.querySelector<SVGElement>(next)?.focus();
    else this.pick(node);
  }

  /** Fades all arrows but those from this position. */
  private trace(node: SVGElement | null): void {
    for (const arrow of this.holder.querySelectorAll<SVGElement>(".arrow")) {
      arrow.classList.toggle("faded", !!node && arrow.dataset.from !== node.dataset.touch);
    }
  }
}
