// A game graph as SVG, and its legend. Whatever has a colour also has a shape or a line of its own.
import type { Point } from "@dagrejs/dagre";
import { element, shape } from "../frame/dom";
import type { GameGraph } from "./answer";
import { LINE_HEIGHT, verdict, type Arrow, type Box, type Label, type Layout } from "./layout";

const HEAD_LENGTH = 9;
const ROUNDING = 18;

function words({ lines, x, y }: Label): SVGElement[] {
  const top = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
  return lines.map((line, i) => shape("text", { x, y: top + i * LINE_HEIGHT }, line));
}

function border({ x, y, width, height }: Label, outcome: string | null): SVGElement[] {
  if (outcome === "D") return [shape("ellipse", { cx: x, cy: y, rx: width / 2, ry: height / 2 })];
  return (outcome === "P" ? [0, 3] : [0]).map((inset) => {
    const corner = { x: x - width / 2 + inset, y: y - height / 2 + inset, rx: 7 - inset };
    return shape("rect", { ...corner, width: width - 2 * inset, height: height - 2 * inset });
  });
}

/** Where the rounding of a corner ends, on the way to another point. */
function nearCorner({ x, y }: Point, other: Point): string {
  const part = Math.min(0.5, ROUNDING / Math.hypot(other.x - x, other.y - y));
  return `${x + part * (other.x - x)} ${y + part * (other.y - y)}`;
}

/** A curve that rounds off the corners, and a head along its last stretch. */
function line(points: Point[]): SVGElement[] {
  const [end = { x: 0, y: 0 }, before = end] = [...points].reverse();
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0 || !next) return `${i === 0 ? "M" : "L"}${x} ${y}`;
    const corner = { x, y };
    return `L${nearCorner(corner, points[i - 1] ?? corner)}Q${x} ${y} ${nearCorner(corner, next)}`;
  });
  const angle = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  const transform = `translate(${end.x} ${end.y}) rotate(${angle})`;
  const head = `1,0 -${HEAD_LENGTH},4 -${HEAD_LENGTH},-4`;
  return [shape("path", { d: steps.join("") }), shape("polygon", { points: head, transform })];
}

function drawArrow(arrow: Arrow, ...content: SVGElement[]): SVGElement {
  const title = shape("title", {}, arrow.labels.join("\n"));
  return shape("g", { class: `arrow ${arrow.mark}`, "data-from": arrow.from }, title, ...content);
}

function drawBox(box: Box): SVGElement {
  const { id, position, outcome, cut } = box.node;
  const name = `${position}: ${verdict(box.node)}${cut ? "; its moves are not shown" : ""}`;
  const attributes = {
    class: `node ${outcome ?? ""} ${cut ? "cut" : ""}`,
    role: "button",
    tabindex: id === 0 ? 0 : -1,
    "data-touch": id,
  };
  return shape("g", attributes, shape("title", {}, name), ...border(box, outcome), ...words(box));
}

export function drawGraph({ width, height, boxes, arrows }: Layout): SVGSVGElement {
  const lines = arrows.map((arrow) => drawArrow(arrow, ...line(arrow.points)));
  const labels = arrows.map((arrow) => drawArrow(arrow, ...words(arrow)));
  const label = "The game graph. The arrow keys go from one position to the next.";
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label },
    shape("g", { "aria-hidden": "true" }, ...lines, ...labels),
    ...boxes.map(drawBox),
  );
}

/** Only of the marks that the graph can have. */
export function drawLegend({ positions, complete }: GameGraph): HTMLElement {
  const sample = { x: 16, y: 10, width: 28, height: 16, lines: [] };
  const across = [2, 30].map((x) => ({ x, y: 10 }));
  const key = (className: string, marks: SVGElement[], text: string): HTMLElement => {
    const size = { width: 32, height: 20, "aria-hidden": "true" };
    return element("li", "", shape("svg", size, shape("g", { class: className }, ...marks)), text);
  };
  const keys = positions.some(({ outcome }) => outcome === null)
    ? [
        key("arrow wins", line(across), "a best move; points in brackets"),
        key("node", border(sample, null), "margin: the lead that the player to move can force"),
      ]
    : [
        key("node P", border(sample, "P"), "P: the player to move loses"),
        key("arrow wins", line(across), "a winning move"),
      ];
  if (positions.some(({ outcome }) => outcome === "D")) {
    keys.push(key("node D", border(sample, "D"), "D: a draw"));
    keys.push(key("arrow draws", line(across), "keeps the draw"));
  }
  if (!complete) keys.push(key("node cut", border(sample, null), "its moves are not shown"));
  return element("ul", "note", ...keys);
}
