// Keeps track of what the pictures of one position are made of, as they are drawn.
import type { Sight } from "./scene";
import type { Spot } from "./spots";

export class Easel {
  readonly spots = new Map<Spot, Element[]>();
  /** By part, the place for its value. A part that has one has been drawn. */
  readonly worths = new Map<number, Element>();

  constructor(readonly sight: Sight) {}

  spot<T extends HTMLElement | SVGElement>(spot: Spot, drawn: T): T {
    drawn.dataset.touch = spot;
    this.spots.set(spot, [...(this.spots.get(spot) ?? []), drawn]);
    return drawn;
  }

  worth<T extends Element>(part: number, place: T): T {
    place.classList.add("worth");
    this.worths.set(part, place);
    return place;
  }
}
