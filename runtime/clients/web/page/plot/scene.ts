// Some points under a zoom: which of them are drawn, and which lies under the pointer.
import type { Axis, Dots } from "./dots";
import { Scale } from "./scale";

/** Past this many points in sight, one stands for all on its spot. */
export const MOST_DRAWN = 20_000;
const SPOT_PIXELS = 2;
const SCATTER_PADDING = 0.03;

function scaleFor(axis: Axis, isMap: boolean): Scale {
  const [least, most] = axis.ends;
  const padding = Math.max(0.5, isMap ? 0 : (most - least) * SCATTER_PADDING);
  return new Scale(least - padding, most + padding);
}

/** Spots hold equally many whole numbers, or false stripes would appear. */
class Spots {
  readonly count: number;
  private readonly first: number;

  constructor(
    scale: Scale,
    readonly size: number,
  ) {
    this.first = Math.floor((scale.from - 1) / size);
    this.count = Math.floor((scale.to + 1) / size) - this.first + 1;
  }

  of(place: number): number {
    return Math.floor(place / this.size) - this.first;
  }
}

export class Scene {
  readonly x: Scale;
  readonly y: Scale;
  /** The points that are drawn, after `choose`. */
  drawn: number[] = [];
  /** How many steps across and up each of them stands for. */
  cover: [number, number] = [1, 1];

  constructor(readonly dots: Dots) {
    this.x = scaleFor(dots.x, dots.isMap);
    this.y = scaleFor(dots.y, dots.isMap);
  }

  get isWhole(): boolean {
    return this.x.isWhole && this.y.isWhole;
  }

  pixelOf(index: number): [number, number] {
    const { x, y } = this.dots;
    return [this.x.pixelOf(x.places[index] ?? 0), this.y.pixelOf(y.places[index] ?? 0)];
  }

  shows(index: number): boolean {
    const [x, y] = this.dots.placeOf(index);
    return this.x.shows(x) && this.y.shows(y);
  }

  reveal(index: number): void {
    const [x, y] = this.dots.placeOf(index);
    this.x.reveal(x);
    this.y.reveal(y);
  }

  choose(): void {
    const [xs, ys] = [this.dots.x.places, this.dots.y.places];
    const edge = this.dots.isMap ? 0.5 : 0;
    const [left, right] = [this.x.from - edge, this.x.to + edge];
    const [bottom, top] = [this.y.from - edge, this.y.to + edge];
    this.drawn = [];
    for (let i = 0; i < xs.length; i++) {
      const x = xs[i] ?? 0;
      const y = ys[i] ?? 0;
      if (left <= x && x <= right && bottom <= y && y <= top) this.drawn.push(i);
    }
    this.cover = [1, 1];
    if (this.drawn.length > MOST_DRAWN) this.thinOut();
  }

  /** The nearest point that is drawn, if it is within reach or its square is hit. */
  pointAt(x: number, y: number, reach: number): number | undefined {
    const [width, height] = this.dots.isMap ? [this.x.unit / 2, this.y.unit / 2] : [0, 0];
    let [best, least]: [number | undefined, number] = [undefined, Infinity];
    for (const index of this.drawn) {
      const [atX, atY] = this.pixelOf(index);
      const [across, up] = [Math.abs(atX - x), Math.abs(atY - y)];
      if (across <= width && up <= height) return index;
      const distance = across * across + up * up;
      if (distance < least) [best, least] = [index, distance];
    }
    return least <= reach * reach ? best : undefined;
  }

  /** The rarest ink takes a spot, so that a lone exception is never lost; then the highest. */
  private thinOut(): void {
    const { x, y, counts, answer } = this.dots;
    const across = new Spots(this.x, Math.ceil(SPOT_PIXELS / this.x.unit));
    const up = new Spots(this.y, Math.ceil(SPOT_PIXELS / this.y.unit));
    const holders = new Int32Array(across.count * up.count).fill(-1);
    const countOf = (index: number): number => counts[answer.inks[index] ?? 0] ?? 0;
    for (const index of this.drawn) {
      const height = y.places[index] ?? 0;
      const spot = up.of(height) * across.count + across.of(x.places[index] ?? 0);
      const old = holders[spot] ?? -1;
      if (old < 0 || (countOf(old) - countOf(index) || height - (y.places[old] ?? 0)) > 0) {
        holders[spot] = index;
      }
    }
    this.drawn = Array.from(holders.filter((index) => index >= 0));
    this.cover = [across.size, up.size];
  }
}
