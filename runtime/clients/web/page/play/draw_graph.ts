// Draws graphs. The pieces into which one has fallen stay together, where they were.
import { showValue } from "../engine/answers";
import { shape, shorten } from "../frame/dom";
import type { Easel } from "./easel";
import { place, type Point } from "./places";
import type { Network } from "./scene";
import { edgeSpot, nameKey, vertexSpot } from "./spots";

/** For each graph of a match, the places of its vertices. */
export type Atlas = Map<string, Map<string, Point>>;

interface Piece {
  graph: Network;
  picture: number;
}

const MOST_VERTICES = 150;
const MOST_EDGES = 1500;
const RADIUS = 22;
const BORDER = 44;
const ORIGIN = { x: 0, y: 0 };

const namesOf = (pieces: Piece[]): string[] =>
  pieces.flatMap(({ graph }) => graph.vertices.map(nameKey));

/** Pieces that share a name cannot lie in one picture. */
function groupPieces({ sight }: Easel): Map<string, Piece[]> {
  const groups = new Map<string, Piece[]>();
  sight.drawing?.forEach((graph, picture) => {
    if (graph.type !== "graph" || graph.vertices.length === 0) return;
    if (graph.vertices.length > MOST_VERTICES || graph.edges.length > MOST_EDGES) return;
    const own = new Set(graph.vertices.map(nameKey));
    let key = String(sight.origins[picture]);
    while (namesOf(groups.get(key) ?? []).some((name) => own.has(name))) key += "'";
    groups.set(key, [...(groups.get(key) ?? []), { graph, picture }]);
  });
  return groups;
}

/** An edge from rim to rim. Each that comes after another between the same ends bows out further. */
function curve(from: Point, to: Point, earlier: number, isDirected: boolean): string {
  if (from === to) {
    const size = 46 + 12 * earlier;
    return `M${from.x - 10},${from.y - 14}c-30,${-size} 50,${-size} 20,0`;
  }
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const bow = 26 * earlier;
  const rim = RADIUS - 4;
  const middle = `${(from.x + to.x) / 2 - y * bow},${(from.y + to.y) / 2 + x * bow}`;
  const line = `M${from.x + x * rim},${from.y + y * rim}Q${middle} ${to.x - x * rim},${to.y - y * rim}`;
  const barb = (side: number): string => `${-10 * x - side * y},${-10 * y + side * x}`;
  return isDirected ? `${line}l${barb(6)}M${to.x - x * rim},${to.y - y * rim}l${barb(-6)}` : line;
}

function drawEdges(
  easel: Easel,
  { graph, picture }: Piece,
  at: (key: string) => Point,
  look: string,
): SVGElement[] {
  const counts = new Map<string, number>();
  return graph.edges.map((edge) => {
    const [from, to] = [nameKey(edge[0]), nameKey(edge[1])];
    const pair = [from, to].sort().join(" ");
    const earlier = counts.get(pair) ?? 0;
    counts.set(pair, earlier + 1);
    const d = curve(at(from), at(to), earlier, graph.directed);
    return easel.spot(edgeSpot(easel.sight, picture, edge), shape("path", { d, class: look }));
  });
}

function drawVertices(
  easel: Easel,
  { graph, picture }: Piece,
  at: (key: string) => Point,
): SVGElement[] {
  return graph.vertices.map((name, i) => {
    const { x, y } = at(nameKey(name));
    const weight = graph.weights[i] ?? 0;
    const vertex = shape(
      "g",
      { class: weight ? "vertex laden" : "vertex", transform: `translate(${x} ${y})` },
      shape("circle", { r: RADIUS, class: "reach" }),
      shape("circle", { r: RADIUS - 4 }),
      shape("text", {}, shorten(showValue(name), 12)),
    );
    if (weight) vertex.append(shape("text", { y: RADIUS + 6 }, `● ${weight}`));
    const [part] = graph.parts;
    if (i === 0 && part !== undefined) {
      vertex.append(easel.worth(part, shape("text", { y: -RADIUS - 6 })));
    }
    return easel.spot(vertexSpot(picture, name), vertex);
  });
}

/** It takes in the vertices that have gone, so that the others do not shift. */
function frameAround(points: Point[]): SVGSVGElement {
  const span = (values: number[]): [number, number] => {
    const least = Math.min(...values) - BORDER;
    return [least, Math.max(...values) + BORDER - least];
  };
  const [left, width] = span(points.map(({ x }) => x));
  const [top, height] = span(points.map(({ y }) => y));
  const frame = shape("svg", { class: "network", viewBox: `${left} ${top} ${width} ${height}` });
  frame.style.setProperty("--width", String(width));
  frame.style.setProperty("--height", String(height));
  return frame;
}

export function drawGraphs(easel: Easel, atlas: Atlas): SVGElement[] {
  return [...groupPieces(easel)].map(([key, pieces]) => {
    const places = atlas.get(key) ?? new Map<string, Point>();
    atlas.set(key, places);
    const edges = pieces.flatMap(({ graph }) => graph.edges);
    place(
      places,
      namesOf(pieces),
      edges.map(([from, to]) => [nameKey(from), nameKey(to)]),
    );
    const at = (name: string): Point => places.get(name) ?? ORIGIN;
    const frame = frameAround([...places.values()]);
    // Where edges are close, a touch that is right on one must not go to its neighbour.
    for (const look of ["reach", "near", "edge"]) {
      frame.append(...pieces.flatMap((piece) => drawEdges(easel, piece, at, look)));
    }
    frame.append(...pieces.flatMap((piece) => drawVertices(easel, piece, at)));
    return frame;
  });
}
