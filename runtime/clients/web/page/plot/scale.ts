// The part of an axis that is in sight, and where it lies in pixels.

/** No closer look shows more, since all places are whole numbers. */
const NARROWEST = 10;
/** Beyond this, doubles could not tell the two ends apart. */
const MOST_ZOOM = 1e12;

export class Scale {
  from: number;
  to: number;
  /** The pixels of `from` and `to`. On an axis that runs upwards, `start` is the greater. */
  start = 0;
  end = 1;

  constructor(
    readonly least: number,
    readonly most: number,
  ) {
    [this.from, this.to] = [least, most];
  }

  get isWhole(): boolean {
    return this.to - this.from >= (this.most - this.least) * (1 - 1e-9);
  }

  /** The length of one step, in pixels. */
  get unit(): number {
    return Math.abs(this.end - this.start) / (this.to - this.from);
  }

  pixelOf(place: number): number {
    return this.start + ((place - this.from) * (this.end - this.start)) / (this.to - this.from);
  }

  shows(place: number): boolean {
    return this.from <= place && place <= this.to;
  }

  /** What lies at the pixel stays there. */
  zoom(factor: number, pixel: number): void {
    const [whole, now] = [this.most - this.least, this.to - this.from];
    const width = Math.min(whole, Math.max(now / factor, NARROWEST, whole / MOST_ZOOM));
    this.show(this.from + ((now - width) * (pixel - this.start)) / (this.end - this.start), width);
  }

  pan(pixels: number): void {
    const width = this.to - this.from;
    this.show(this.from - (pixels * width) / (this.end - this.start), width);
  }

  /** Moves no further than it must to show the place, with half a step on each side. */
  reveal(place: number): void {
    const width = this.to - this.from;
    this.show(Math.max(place + 0.5 - width, Math.min(this.from, place - 0.5)), width);
  }

  /** The round numbers in sight, at least so many pixels apart. */
  ticks(gap: number): number[] {
    const wanted = Math.max(1, gap / this.unit);
    const power = 10 ** Math.floor(Math.log10(wanted));
    const step = power * ([1, 2, 5].find((it) => it * power >= wanted) ?? 10);
    const first = Math.ceil(this.from / step);
    const length = Math.floor(this.to / step) - first + 1;
    return Array.from({ length }, (_, i) => (first + i) * step);
  }

  private show(from: number, width: number): void {
    this.from = Math.max(this.least, Math.min(from, this.most - width));
    this.to = this.from + width;
  }
}
