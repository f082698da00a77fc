// The ways of pointing at each move of a scene.
import type { Value } from "../engine/answers";
import { offersOf, type Heaps, type Move, type Offer, type Scene } from "./scene";
import type { Take, Touches } from "./scene";
import { cellSpot, edgeSpot, effectsOf, effectsOfTakes, nameKey, partSpot } from "./spots";
import { stoneSpot, vertexSpot, type Effects, type Spot } from "./spots";

/** Touching all of `spots` means this offer. */
export interface Way {
  offer: Offer;
  spots: Spot[];
  effects: Effects;
  /**
   * How much must be touched before the move is made unasked. The stones and the characters of a
   * move are inferred from its result, and may not be those that its rule speaks of.
   */
  needs: "any" | "all" | "consent";
}

const MOST_ALIASES = 30;

/** The library names one of a bag's equal heaps, and a player may touch any of them. */
function aliases({ rows }: Heaps, takes: Take[]): Take[][] {
  let found: Take[][] = [[]];
  for (const [row, from, to] of takes) {
    const twins = [...rows.keys()].filter(
      (it) => rows[it]?.name === rows[row]?.name && rows[it]?.count === rows[row]?.count,
    );
    const extend = (start: Take[]): Take[][] =>
      twins
        .filter((twin) => start.every(([used]) => used !== twin))
        .map((twin) => [...start, [twin, from, to]]);
    found = found.flatMap(extend).slice(0, MOST_ALIASES);
  }
  return found;
}

/** Pins are touched one by one. Stones are touched at the first that is to go. */
function heapWays(heaps: Heaps, offer: Offer, takes: Take[]): Way[] {
  return aliases(heaps, takes).map((alias) => {
    const effects = effectsOfTakes(heaps.part, alias);
    const firsts = alias.map(([row, from]) => stoneSpot(heaps.part, row, from));
    const spots = heaps.look === "pins" ? [...effects.keys()] : firsts;
    return { offer, effects, spots, needs: offer.move.exact ? "all" : "consent" };
  });
}

/** Rules often list only half of a row's moves, since the other half mirrors them. */
function mirroredWays(heaps: Heaps, { move, lines }: Offer): Way[] {
  const takes = move.takes?.map(([row, from, to]): Take => {
    const length = heaps.rows[row]?.drawn ?? 0;
    return [row, length - to, length - from];
  });
  const offer = { move, lines: lines.map((line) => `mirrored: ${line}`) };
  return move.mirrors && takes ? heapWays(heaps, offer, takes) : [];
}

function withItems(value: Value): Value[] {
  return Array.isArray(value) ? [value, ...value.flatMap(withItems)] : [value];
}

/** Much may fall with a move. It is aimed at the vertices that its rule names, or at their edge. */
function aimsInGraph(scene: Scene, move: Move, touches: Touches): Spot[][] {
  const { picture, vertices = [], edges = [] } = touches;
  const bound = new Set(Object.values(move.bindings).flatMap(withItems).map(nameKey));
  const isBound = (name: Value): boolean => bound.has(nameKey(name));
  const named = [...vertices, ...edges.flat()].filter(isBound);
  return [
    [...new Set(named.map((name) => vertexSpot(picture, name)))],
    edges.filter((edge) => edge.every(isBound)).map((edge) => edgeSpot(scene, picture, edge)),
  ];
}

function pictureWays(scene: Scene, offer: Offer, touches: Touches): Way[] {
  const { picture, chosen } = touches;
  const effects = effectsOf(scene, offer.move);
  const needs = scene.drawing?.[picture]?.type === "text" ? "all" : "any";
  const aims = chosen
    ? [chosen.map((cell) => cellSpot(picture, cell))]
    : aimsInGraph(scene, offer.move, touches);
  const isAimed = aims.some((spots) => spots.length > 0);
  return (isAimed ? aims : [[...effects.keys()]])
    .filter((spots) => spots.length > 0)
    .map((spots) => ({ offer, effects, spots, needs }));
}

/** A move that nothing in the picture stands for is reached by the name of its part. */
function plainWays(scene: Scene, offer: Offer): Way[] {
  const { part, takes, touches } = offer.move;
  const heaps = scene.heaps.find((it) => it.part === part);
  if (heaps && takes) return heapWays(heaps, offer, takes);
  const ways = touches ? pictureWays(scene, offer, touches) : [];
  const effects: Effects = new Map([[partSpot(part), "changed"]]);
  return ways.length > 0 ? ways : [{ offer, effects, spots: [partSpot(part)], needs: "consent" }];
}

/** The way with the fewest spots, unless another move has as few. */
function soleSmallest(ways: Way[]): Way | undefined {
  const [first, ...others] = [...ways].sort((one, other) => one.spots.length - other.spots.length);
  const isRival = (it: Way): boolean =>
    it.offer !== first?.offer && it.spots.length === first?.spots.length;
  return others.some(isRival) ? undefined : first;
}

function bySpot(ways: Way[]): Map<Spot, Way[]> {
  const found = new Map<Spot, Way[]>();
  for (const way of ways) {
    for (const spot of way.spots) {
      if (!found.get(spot)?.push(way)) found.set(spot, [way]);
    }
  }
  return found;
}

/** Where moves only clear cells, and each is the least that clears some cell, one touch will do. */
function shortened(scene: Scene, ways: Way[]): Way[] {
  const cells = (scene.drawing ?? []).flatMap((picture, i) =>
    picture.type === "graph"
      ? []
      : picture.cells.map(([row, column, mark]) => [cellSpot(i, [row, column]), mark] as const),
  );
  const marks = new Map(cells);
  if (!scene.moves_complete || new Set(marks.values()).size !== 1) return ways;
  const short = new Map<Offer, Way>();
  for (const [spot, through] of bySpot(ways)) {
    const least = soleSmallest(through);
    if (!least || !marks.has(spot) || short.has(least.offer)) return ways;
    short.set(least.offer, { ...least, spots: [spot] });
  }
  return short.size === ways.length ? [...short.values()] : ways;
}

/** Two rules, or two turns of one, may do the very same. That leaves nothing to choose. */
function distinct(ways: Way[]): Way[] {
  const found = new Map<string, Way>();
  for (const way of ways) {
    const { caption, result, score } = way.offer.move;
    const key = `${way.spots.join()};${way.effects.size};${caption ?? ""};${result};${score ?? ""}`;
    if (!found.has(key)) found.set(key, way);
  }
  return [...found.values()];
}

/** For each spot that can be touched, the ways that have it. */
export function waysOf(scene: Scene): Map<Spot, Way[]> {
  const offers = offersOf(scene);
  const ways = offers.flatMap((offer) => plainWays(scene, offer));
  const key = (way: Way): string => JSON.stringify([...way.effects]);
  const known = new Set(ways.filter((way) => way.offer.move.mirrors).map(key));
  const mirrored = scene.heaps
    .flatMap((heaps) =>
      offers.flatMap((offer) => (offer.move.part === heaps.part ? mirroredWays(heaps, offer) : [])),
    )
    .filter((way) => !known.has(key(way)));
  return bySpot(shortened(scene, distinct([...ways, ...mirrored])));
}
