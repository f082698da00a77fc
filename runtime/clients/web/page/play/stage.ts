// The position as a picture that can be touched. The list of moves serves those who cannot.
import { box, element, note } from "../frame/dom";
import { drawGraphs, type Atlas } from "./draw_graph";
import { drawGrid } from "./draw_grid";
import { drawPart } from "./draw_heaps";
import { Easel } from "./easel";
import type { Sight } from "./scene";
import { partSpot, type Effects, type Spot } from "./spots";

const MOST_PARTS = 200;

export interface Pointer {
  touch(spot: Spot): void;
  /** The touch was as near to one of these as to another. */
  touchAmong(spots: Spot[]): void;
  hover(spot: Spot | undefined): void;
}

/** There are several only where edges cross, or run close together. */
function spotsUnder({ target, clientX, clientY }: MouseEvent): Spot[] {
  const top = target instanceof Element ? target.closest(".live") : null;
  if (!top) return [];
  const layer = top.matches(".reach") ? ".live.reach" : ".live.near";
  const edges = top.matches("path") ? document.elementsFromPoint(clientX, clientY) : [];
  const found = [top, ...edges.filter((it) => it.matches(layer))];
  return [...new Set(found.map((it) => it.getAttribute("data-touch") ?? ""))];
}

export class Stage {
  private easel?: Easel;
  private readonly atlas: Atlas = new Map();

  constructor(pointer: Pointer) {
    const stage = box("stage");
    stage.addEventListener("click", (event) => {
      const spots = spotsUnder(event);
      if (spots.length > 1) pointer.touchAmong(spots);
      else if (spots[0]) pointer.touch(spots[0]);
    });
    stage.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "touch") pointer.hover(spotsUnder(event)[0]);
    });
    stage.addEventListener("pointerleave", () => {
      pointer.hover(undefined);
    });
  }

  forgetPlaces(): void {
    this.atlas.clear();
  }

  draw(sight: Sight, touchable: Spot[] = []): void {
    const easel = (this.easel = new Easel(sight));
    const grids = (sight.drawing ?? []).flatMap((picture, i) =>
      picture.type === "graph" ? [] : drawGrid(easel, picture, i),
    );
    const pictures = element("div", "pictures", ...grids, ...drawGraphs(easel, this.atlas));
    const rest = [...sight.parts.keys()].filter(
      (part) => !easel.worths.has(part) || touchable.includes(partSpot(part)),
    );
    pictures.append(...rest.slice(0, MOST_PARTS).map((part) => drawPart(easel, part)));
    if (rest.length > MOST_PARTS)
      pictures.append(note(`and ${rest.length - MOST_PARTS} more parts`));
    pictures.ariaHidden = "true";
    box("stage").replaceChildren(pictures);
    this.mark("live", touchable);
  }

  /** Scrolls the stage, and not the page, if the first of these is out of sight. */
  reveal(effects: Effects): void {
    const [spot = ""] = effects.keys();
    const stage = box("stage");
    const frame = stage.getBoundingClientRect();
    const at = this.easel?.spots.get(spot)?.[0]?.getBoundingClientRect() ?? frame;
    if (at.top < frame.top || at.bottom > frame.bottom) stage.scrollTop += at.top - frame.top;
    if (at.left < frame.left || at.right > frame.right) stage.scrollLeft += at.left - frame.left;
  }

  /** Gives a class to these spots, and to no others. */
  mark(className: string, spots: Iterable<Spot>): void {
    for (const old of box("stage").querySelectorAll(`.${className}`))
      old.classList.remove(className);
    for (const spot of spots) {
      for (const drawn of this.easel?.spots.get(spot) ?? []) drawn.classList.add(className);
    }
  }

  preview(effects: Effects = new Map()): void {
    for (const effect of ["changed", "cut"]) {
      this.mark(
        effect,
        [...effects.keys()].filter((spot) => effects.get(spot) === effect),
      );
    }
  }

  /** The values are by the names of the parts. */
  showValues(values: Map<string, string>): void {
    for (const [part, place] of this.easel?.worths ?? []) {
      place.textContent = values.get(this.easel?.sight.parts[part] ?? "") ?? "";
    }
  }
}
