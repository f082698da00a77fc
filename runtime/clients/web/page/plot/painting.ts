// Draws a scene: its points on a canvas, which is quick, and its axes in SVG, which is sharp.
import { shape, shorten } from "../frame/dom";
import type { Axis } from "./dots";
import type { Scale } from "./scale";
import type { Scene } from "./scene";

const LETTER_WIDTH = 8.5;
const LINE_HEIGHT = 18;
const LONGEST_NAME = 30;
const FEW_DOTS = 3000;

/** The colours of an ink, and of a number written on it. */
export type Ink = Pick<CSSStyleDeclaration, "backgroundColor" | "color">;

function widestLabel(axis: Axis): number {
  const ends = [axis.least, axis.most].filter(Number.isFinite).map((end) => axis.nameOf(end));
  return LETTER_WIDTH * Math.max(...[...ends, ...axis.lanes.keys()].map((it) => it.length));
}

/** Leaves room for the labels. That depends on no zoom, so the frame never moves. */
export function fit({ x, y, dots }: Scene, width: number, height: number): void {
  x.start = Math.min(width / 2, LINE_HEIGHT + 12 + widestLabel(dots.y));
  x.end = width - Math.min(width / 8, Math.max(8, widestLabel(dots.x) / 2));
  y.start = height - 2 * LINE_HEIGHT - 6;
  y.end = 8;
}

/** The pixels of a map's square along one axis, which are whole so that no seam shows. */
function side(scale: Scale, place: number, cover: number): [start: number, length: number] {
  const first = Math.floor(place / cover) * cover - 0.5;
  const snap = (at: number) => Math.round(scale.pixelOf(at) * devicePixelRatio) / devicePixelRatio;
  const [one, other] = [snap(first), snap(first + cover)];
  return [Math.min(one, other), Math.max(2, Math.abs(other - one))];
}

function paintSquare(pen: CanvasRenderingContext2D, scene: Scene, index: number, ink: Ink): void {
  const [x, y] = scene.dots.placeOf(index);
  const [left, width] = side(scene.x, x, scene.cover[0]);
  const [top, height] = side(scene.y, y, scene.cover[1]);
  pen.fillRect(left, top, width, height);
  if (height < LINE_HEIGHT) return;
  const text = String(scene.dots.answer.values[index]);
  if (width < LETTER_WIDTH * (text.length + 0.5)) return;
  pen.fillStyle = ink.color;
  pen.fillText(text, left + width / 2, top + height / 2 + 1);
  pen.fillStyle = ink.backgroundColor;
}

function paintDot(pen: CanvasRenderingContext2D, scene: Scene, index: number): void {
  const [x, y] = scene.pixelOf(index);
  if (scene.drawn.length > FEW_DOTS) {
    pen.fillRect(x - 1.25, y - 1.25, 2.5, 2.5);
    return;
  }
  pen.beginPath();
  pen.arc(x, y, Math.max(2, Math.min(5, 45 / Math.sqrt(scene.drawn.length))), 0, 2 * Math.PI);
  pen.fill();
}

export function paintPoints(canvas: HTMLCanvasElement, scene: Scene, inks: Ink[]): void {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const { x, y, dots } = scene;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.rect(x.start, y.end, x.end - x.start, y.start - y.end);
  pen.clip();
  pen.font = "13px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  inks.forEach((ink, number) => {
    pen.fillStyle = ink.backgroundColor;
    for (const index of scene.drawn) {
      if (dots.answer.inks[index] !== number) continue;
      if (dots.isMap) paintSquare(pen, scene, index, ink);
      else paintDot(pen, scene, index);
    }
  });
}

/** Each place that has a label, with the label. */
function labels(axis: Axis, scale: Scale, gap: number): [number, string][] {
  let places = scale.ticks(gap).filter((place) => axis.least <= place && place <= axis.most);
  if (places.length === 0) places = [axis.least].filter((place) => scale.shows(place));
  const lanes = [...axis.lanes].filter(([, place]) => scale.shows(place));
  return [
    ...places.map((place): [number, string] => [place, axis.nameOf(place)]),
    ...lanes.map(([name, place]): [number, string] => [place, name]),
  ];
}

function band({ x, y }: Scene, name: string, first: number, end: number): SVGElement {
  const at = (place: number): number => x.pixelOf(Math.max(x.from, Math.min(place - 0.5, x.to)));
  const size = { width: Math.max(0, at(end) - at(first)), height: y.start - y.end };
  return shape("rect", { class: name, x: at(first), y: y.end, ...size });
}

function bands(scene: Scene): SVGElement[] {
  const { x, answer } = scene.dots;
  if (!answer.period) return [];
  const start = x.placeOf(answer.period.preperiod);
  return [
    band(scene, "preperiod", x.least, start),
    band(scene, "period", start, start + Number(answer.period.period)),
  ];
}

export function drawAxes(scene: Scene): SVGElement[] {
  const { x, y, dots } = scene;
  const across = labels(dots.x, x, widestLabel(dots.x) + 24).flatMap(([place, label]) => [
    shape("path", { d: `M${x.pixelOf(place)} ${y.end}V${y.start + 4}` }),
    shape("text", { class: "across", x: x.pixelOf(place), y: y.start + 14 }, label),
  ]);
  const up = labels(dots.y, y, 1.6 * LINE_HEIGHT).flatMap(([place, label]) => [
    shape("path", { d: `M${x.start - 4} ${y.pixelOf(place)}H${x.end}` }),
    shape("text", { class: "up", x: x.start - 7, y: y.pixelOf(place) }, label),
  ]);
  const below = { x: (x.start + x.end) / 2, y: y.start + 14 + LINE_HEIGHT };
  const beside = { transform: `translate(9 ${(y.start + y.end) / 2}) rotate(-90)` };
  return [
    ...bands(scene),
    ...across,
    ...up,
    shape("path", { class: "frame", d: `M${x.start} ${y.end}V${y.start}H${x.end}` }),
    shape("text", below, shorten(dots.answer.x_name, LONGEST_NAME)),
    shape("text", beside, shorten(dots.answer.y_name, LONGEST_NAME)),
  ];
}
