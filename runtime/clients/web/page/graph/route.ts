// The course of an arrow. Dagre aims straight from box to label, which may lead behind a neighbour,
// as if the arrow began there. So here an arrow crosses each rank of boxes at a right angle.
import type { Point } from "@dagrejs/dagre";

/** How far from its middle an arrow may meet a box, as a part of half its width. */
const SPREAD = 0.7;
/** The gap that arrows keep from a rank. */
const CLEARANCE = 4;
const LEAST_LOOP = 18;

export interface Place extends Point {
  width: number;
  height: number;
  isOval: boolean;
}

export const flip = ({ x, y }: Point): Point => ({ x: y, y: x });

export function flipPlace(place: Place): Place {
  return { ...flip(place), width: place.height, height: place.width, isOval: place.isOval };
}

/** From the side of a box to its label and back. Dagre leaves room there, but draws a knot. */
export function loop({ x, y, width, height, isOval }: Place, label: Point): Point[] {
  const side = x + (width / 2) * (isOval ? Math.sqrt(3) / 2 : 1);
  const far = Math.max(label.x, x + width / 2 + LEAST_LOOP);
  const [top, bottom] = [y - height / 4, y + height / 4];
  return [
    { x: side, y: top },
    { x: far, y: top },
    { x: far, y: bottom },
    { x: side, y: bottom },
  ];
}

/** For ranks that lie one below another. */
export class Router {
  /** Half the height of each rank, by its middle. */
  private readonly ranks = new Map<number, number>();

  constructor(places: Place[]) {
    for (const { y, height } of places) {
      this.ranks.set(y, Math.max(this.ranks.get(y) ?? 0, height / 2 + CLEARANCE));
    }
  }

  /** `bends` are dagre's points, without the two ends. */
  route(from: Place, bends: Point[], to: Place): Point[] {
    const way = Math.sign(to.y - from.y);
    const middle = bends.flatMap(({ x, y }) => {
      const half = this.ranks.get(y);
      return half ? [-way, way].map((side) => ({ x, y: y + side * half })) : [{ x, y }];
    });
    const start = this.exit(from, bends[0] ?? to, way);
    return [...start, ...middle, ...this.exit(to, bends.at(-1) ?? from, -way).reverse()];
  }

  /** From the border of a box to that of its rank. Arrows that go further aside start so. */
  private exit({ x, y, width, height, isOval }: Place, toward: Point, way: number): Point[] {
    const aside = (SPREAD * (toward.x - x)) / (Math.abs(toward.x - x) + width / 2);
    const reach = (height / 2) * (isOval ? Math.sqrt(1 - aside ** 2) : 1);
    const half = this.ranks.get(y) ?? 0;
    const steps = half - reach > 3 * CLEARANCE ? [reach, half] : [reach];
    return steps.map((step) => ({ x: x + (aside * width) / 2, y: y + way * step }));
  }
}
