// A plot's points, as the library gives them and as places on two axes.
import type { Integer } from "../engine/answers";

/** See docs/pictures.md. Each column has an item for each point. */
export interface DotsAnswer {
  title: string;
  x_name: string;
  y_name: string;
  order: string | null;
  grounds: string;
  period?: { preperiod: Integer; period: Integer; label: string };
  legend: { class: string; label: string; lane: string | null }[];
  x: Integer[];
  y?: Integer[];
  values: (Integer | string | boolean)[];
  inks: number[];
  kind?: string;
  positions?: (string | null)[];
  params?: Record<string, string>[];
  keys?: string[];
}

const LANES_PER_HEIGHT = 8;

/** Places are counted from an origin, so that numbers too long for a double stay apart. */
export class Axis {
  readonly places: Float64Array;
  readonly lanes = new Map<string, number>();
  /** Of the numbers. With none, `least` is above `most`. */
  readonly least: number = Infinity;
  readonly most: number = -Infinity;
  private readonly origin: bigint;

  constructor(column: readonly unknown[]) {
    this.origin = column.find((item) => typeof item === "bigint") ?? 0n;
    this.places = new Float64Array(column.length);
    for (let i = 0; i < column.length; i++) {
      const item = column[i];
      if (typeof item !== "number" && typeof item !== "bigint") continue;
      const place = (this.places[i] = this.placeOf(item));
      this.least = Math.min(this.least, place);
      this.most = Math.max(this.most, place);
    }
  }

  /** Lanes included. */
  get ends(): [number, number] {
    const places = [this.least, this.most, ...this.lanes.values()].filter(Number.isFinite);
    return [Math.min(...places), Math.max(...places)];
  }

  placeOf(number: Integer): number {
    return this.origin === 0n ? Number(number) : Number(BigInt(number) - this.origin);
  }

  nameOf(place: number): string {
    return String(this.origin + BigInt(place));
  }

  /** Makes room above the numbers for points that have none. */
  addLane(name: string): number {
    const [top, height] = this.least > this.most ? [0, 0] : [this.most, this.most - this.least];
    const place = top + (this.lanes.size + 1) * Math.max(1, Math.ceil(height / LANES_PER_HEIGHT));
    this.lanes.set(name, place);
    return place;
  }
}

export class Dots {
  readonly x: Axis;
  readonly y: Axis;
  readonly isMap: boolean;
  /** How many points have each ink. */
  readonly counts: Uint32Array;

  constructor(readonly answer: DotsAnswer) {
    const { x, y, values, inks, legend } = answer;
    this.isMap = y !== undefined;
    this.x = new Axis(x);
    this.y = new Axis(y ?? values);
    this.counts = new Uint32Array(legend.length);
    const lanes = legend.map(({ lane }) => (lane && !y ? this.y.addLane(lane) : undefined));
    inks.forEach((ink, i) => {
      this.counts[ink] = (this.counts[ink] ?? 0) + 1;
      if (lanes[ink] !== undefined) this.y.places[i] = lanes[ink];
    });
  }

  get count(): number {
    return this.answer.x.length;
  }

  placeOf(index: number): [x: number, y: number] {
    return [this.x.places[index] ?? 0, this.y.places[index] ?? 0];
  }

  /** Undefined if the value is not that of a game. */
  positionOf(index: number): string | undefined {
    const { kind, x, y, positions } = this.answer;
    if (!kind) return positions?.[index] ?? undefined;
    return `${kind}(${[x[index], ...(y ? [y[index]] : [])].join(", ")})`;
  }

  paramsOf(index: number): [name: string, typed: string][] {
    return Object.entries(this.answer.params?.[index] ?? {});
  }

  /** The values of a query's variables; nothing without a query. */
  keysOf(index: number): string {
    const { kind, order, keys, x, y, x_name, y_name } = this.answer;
    if (kind || order) return keys?.[index] ?? "";
    return `${x_name} = ${x[index]}${y ? `, ${y_name} = ${y[index]}` : ""}`;
  }

  /**
   * The next point in a direction, or with `isFar` the last. A map is walked in straight lines
   * where it can be, and a scatter plot so that no column or level is passed over.
   */
  neighbour(from: number, [right, up]: [number, number], isFar: boolean): number {
    const [along, across] = right ? [this.x.places, this.y.places] : [this.y.places, this.x.places];
    let [best, bestFirst, bestSecond] = [from, Infinity, Infinity];
    for (let i = 0; i < along.length; i++) {
      const ahead = ((along[i] ?? 0) - (along[from] ?? 0)) * (right || up);
      if (ahead <= 0) continue;
      const aside = Math.abs((across[i] ?? 0) - (across[from] ?? 0));
      const step = isFar ? -ahead : ahead;
      const first = this.isMap ? aside : step;
      const second = this.isMap ? step : aside;
      if (first < bestFirst || (first === bestFirst && second < bestSecond)) {
        [best, bestFirst, bestSecond] = [i, first, second];
      }
    }
    return best;
  }
}
