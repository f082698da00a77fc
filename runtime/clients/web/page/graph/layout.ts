// What each box and arrow of a game graph says, and where dagre puts it.
import { Graph, layout, type Point } from "@dagrejs/dagre";
import { shorten } from "../frame/dom";
import type { GameGraph, GraphMove, GraphPosition } from "./answer";
import { flip, flipPlace, loop, Router, type Place } from "./route";

/** Of the monospace font that graph.css gives the picture, in pixels. */
export const LINE_HEIGHT = 17;
const LETTER_WIDTH = 8.5;
const PADDING = 20;
const MOST_LINES = 12;
const LABELS_SHOWN = 2;
/** Among more arrows, only the marked ones have room for a label. */
const CROWD = 24;
/** With more, dagre's search for fewer crossings would hold up the page. */
const THRONG = 90;
/** More boxes than this read better one below another than side by side. */
const WIDEST_ROW = 5;

export interface Label extends Point {
  lines: string[];
  width: number;
  height: number;
}

export interface Box extends Label, Place {
  node: GraphPosition;
}

export interface Arrow extends Label {
  from: number;
  to: number;
  mark: "wins" | "draws" | "plain";
  /** Of all the moves that share it. */
  labels: string[];
  points: Point[];
}

export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
}

function labelOf(lines: string[], padding = 0): Label {
  const width = Math.max(0, ...lines.map((line) => line.length)) * LETTER_WIDTH + padding;
  return { lines, width, height: lines.length * LINE_HEIGHT + padding, x: 0, y: 0 };
}

/** Lines end at spaces, if they can. */
function fold(text: string, width: number): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, "gu")) ?? [];
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

/** A board is written "XX./X..", and is easier to see with one row under another. */
function nameLines(position: string): string[] {
  const stack = (text: string, rows: string): string =>
    rows.includes("/") ? `\n${rows.replaceAll("/", "\n")}\n` : text;
  return fold(position.replace(/"([^"]*)"/g, stack), 26);
}

export function verdict({ outcome, sg, infinite, margin }: GraphPosition): string {
  if (outcome === null) return `margin ${String(margin)}`;
  const value = infinite ? `∞${infinite.length > 0 ? `(${infinite.join(", ")})` : ""}` : sg;
  return value === null ? outcome : `${outcome}, value ${value}`;
}

function boxOf(node: GraphPosition): Box {
  const label = labelOf([...nameLines(node.position), verdict(node)], PADDING);
  const isOval = node.outcome === "D";
  const room = isOval ? 1.25 : 1; // it has no corners
  return { ...label, width: label.width * room, height: label.height * room, isOval, node };
}

function moveLabel({ label, score }: GraphMove): string {
  const points = score === undefined ? "" : `(${score < 0 ? "" : "+"}${score})`;
  return `${label ?? ""} ${points}`.trim();
}

/** Moves to one position share an arrow; in a scoring game, the best of them have their own. */
function arrowsOf({ positions }: GameGraph): Arrow[] {
  const arrows = new Map<string, Arrow>();
  for (const { id: from, outcome, moves } of positions) {
    for (const move of moves) {
      const to = move.to_id;
      const draws = outcome === "D" && positions[to]?.outcome === "D";
      const mark = move.wins || move.best ? "wins" : draws ? "draws" : "plain";
      const key = [from, to, mark].join();
      const arrow = arrows.get(key) ?? { ...labelOf([]), from, to, mark, labels: [], points: [] };
      if (moveLabel(move)) arrow.labels.push(moveLabel(move));
      arrows.set(key, arrow);
    }
  }
  return Array.from(arrows.values(), (arrow) =>
    arrows.size > CROWD && arrow.mark === "plain" ? arrow : labelled(arrow),
  );
}

function labelled(arrow: Arrow): Arrow {
  const more = arrow.labels.length - LABELS_SHOWN;
  const lines = arrow.labels.slice(0, LABELS_SHOWN).flatMap((it) => fold(shorten(it, 50), 16));
  return { ...arrow, ...labelOf(more > 0 ? [...lines, `and ${more} more`] : lines) };
}

function isBroad({ positions }: GameGraph): boolean {
  const depths = positions.map(({ depth }) => depth);
  const isFan = positions.some(({ cut }) => cut);
  return isFan && depths.some((depth, i) => depths[i + WIDEST_ROW] === depth);
}

function reroute(boxes: Box[], arrows: Arrow[], isSideways: boolean): void {
  const places = isSideways ? boxes.map(flipPlace) : boxes;
  const turned = (points: Point[]): Point[] => (isSideways ? points.map(flip) : points);
  const router = new Router(places);
  for (const arrow of arrows) {
    const [from, to] = [places[arrow.from], places[arrow.to]];
    if (!from || !to) continue;
    const bends = turned(arrow.points.slice(1, -1));
    const label = isSideways ? flip(arrow) : arrow;
    arrow.points = turned(from === to ? loop(from, label) : router.route(from, bends, to));
  }
}

export function layOut(graph: GameGraph): Layout {
  const [boxes, arrows] = [graph.positions.map(boxOf), arrowsOf(graph)];
  const rankdir = isBroad(graph) ? "LR" : "TB";
  const spacing = { nodesep: 14, edgesep: 12, ranksep: 36, marginx: 10, marginy: 10 };
  const whole = { rankdir, ...spacing, width: 0, height: 0 };
  const plan = new Graph({ multigraph: true }).setGraph(whole);
  for (const box of boxes) plan.setNode(String(box.node.id), box);
  for (const arrow of arrows) {
    const label = Object.assign(arrow, { labelpos: "c" });
    plan.setEdge(String(arrow.from), String(arrow.to), label, arrow.mark);
  }
  layout(plan, { disableOptimalOrderHeuristic: arrows.length > THRONG });
  reroute(boxes, arrows, rankdir === "LR");
  return { width: whole.width, height: whole.height, boxes, arrows };
}
