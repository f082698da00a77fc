// Where the vertices of a graph lie. Once placed, a vertex stays where it is for the whole match.
import { forceCollide, forceLink, forceSimulation, forceX, forceY } from "d3-force";

export interface Point {
  x: number;
  y: number;
}

interface Vertex extends Point {
  name: string;
  vx: number;
  vy: number;
}

type Link = [string, string];

/** In pixels, with room for a finger on each end of an edge and one between. */
const EDGE_LENGTH = 92;
const CLEARANCE = 38;
/** Of a vertex and an edge. With more there is no room to clear, and trying takes seconds. */
const MOST_PAIRS = 10_000;
const MOST_STARTS = 12;
const TICKS = 200;

function distancesFrom(start: string, neighbours: Map<string, string[]>): Map<string, number> {
  const distances = new Map([[start, 0]]);
  for (const [name, distance] of distances) {
    for (const next of neighbours.get(name) ?? []) {
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

/** Springs between all pairs, not just neighbours, keep a grid or a ring from folding over. */
function springs(nodes: Vertex[], links: Link[]) {
  const neighbours = new Map(nodes.map(({ name }): [string, string[]] => [name, []]));
  for (const [from, to] of links) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  return nodes.flatMap((source, i) => {
    const distances = distancesFrom(source.name, neighbours);
    return nodes.slice(0, i).flatMap((target) => {
      const steps = distances.get(target.name);
      return steps ? [{ source, target, steps }] : [];
    });
  });
}

/** A vertex that lay on another's edge would seem to be an end of it. */
function keepOffEdges(nodes: Vertex[], links: Link[]): () => void {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  return () => {
    for (const [from, to] of links.map((link) => link.map((name) => byName.get(name)))) {
      if (!from || !to || from === to) continue;
      for (const node of nodes) {
        if (node !== from && node !== to) pushApart(node, from, to);
      }
    }
  };
}

function pushApart(node: Vertex, from: Vertex, to: Vertex): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const along = (node.x - from.x) * x + (node.y - from.y) * y;
  const across = (node.y - from.y) * x - (node.x - from.x) * y;
  if (along < 0 || along > length || Math.abs(across) > CLEARANCE) return;
  const push = ((across < 0 ? -CLEARANCE : CLEARANCE) - across) * 0.2;
  for (const [pushed, share] of [
    [node, 1],
    [from, -0.5],
    [to, -0.5],
  ] as const) {
    pushed.vx -= y * push * share;
    pushed.vy += x * push * share;
  }
}

/** Turns the points so that they spread most from left to right. */
function layFlat(points: Point[]): void {
  const total = (term: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + term(point), 0);
  const angle =
    Math.atan2(
      total(({ x, y }) => 2 * x * y),
      total(({ x, y }) => x * x - y * y),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points) {
    [point.x, point.y] = [point.x * cos + point.y * sin, point.y * cos - point.x * sin];
  }
}

/** Lets the springs settle from one start, and says how strained they are left. */
function settle(places: Map<string, Point>, names: string[], links: Link[], seed: number) {
  const nodes = names.map((name, i) => {
    const old = places.get(name);
    const scatter = (speed: number): number =>
      EDGE_LENGTH * Math.sin((i + seed) ** 2 * speed + seed);
    return { name, x: scatter(1), y: scatter(2.3), vx: 0, vy: 0, fx: old?.x, fy: old?.y };
  });
  const all = springs(nodes, links);
  const pull = forceLink(all)
    .distance(({ steps }) => steps * EDGE_LENGTH)
    .strength(({ steps }) => Math.min(0.3, 3 / names.length) / steps);
  const simulation = forceSimulation(nodes)
    .stop()
    .force("springs", pull)
    .force("x", forceX().strength(0.005))
    .force("y", forceY().strength(0.005))
    .tick(TICKS);
  const strain = all.reduce((sum, { source, target, steps }) => {
    const length = Math.hypot(source.x - target.x, source.y - target.y);
    return sum + (length / steps - EDGE_LENGTH) ** 2;
  }, 0);
  return { nodes, simulation, strain };
}

/** Adds to `places` those of the names that it lacks. */
export function place(places: Map<string, Point>, names: string[], links: Link[]): void {
  if (names.every((name) => places.has(name))) return;
  const length = Math.ceil(Math.min(MOST_STARTS, MOST_PAIRS / 2 / names.length ** 2));
  const { nodes, simulation } = Array.from({ length }, (_, i) =>
    settle(places, names, links, i + 1),
  ).reduce((best, other) => (other.strain < best.strain ? other : best));
  // Sooner, these would keep vertices from passing one another on the way to their places.
  simulation.force("room", forceCollide(EDGE_LENGTH * 0.42));
  if (names.length * links.length <= MOST_PAIRS)
    simulation.force("edges", keepOffEdges(nodes, links));
  simulation.alpha(0.1).tick(TICKS);
  if (places.size === 0) layFlat(nodes);
  for (const { name, x, y } of nodes) places.set(name, { x, y });
}
