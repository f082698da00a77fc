// Draws the parts that have no picture of their own: as stones, as pins, or else by name.
import { element } from "../frame/dom";
import type { Easel } from "./easel";
import type { Heaps } from "./scene";
import { partSpot, stoneSpot } from "./spots";

function drawRow(easel: Easel, { part, look, rows }: Heaps, index: number): HTMLElement {
  const { name = "", count = 0, drawn = 0 } = rows[index] ?? {};
  const row = element("div", `row ${look}`);
  if (rows.length > 1) row.append(element("code", "field", `${name} = ${count}`));
  if (count > drawn)
    row.append(element("span", "note", `${BigInt(count) - BigInt(drawn)} more, and`));
  for (let i = 0; i < drawn; i++) {
    row.append(easel.spot(stoneSpot(part, index, i), element("span", "stone")));
  }
  return row;
}

export function drawPart(easel: Easel, part: number): HTMLElement {
  const heaps = easel.sight.heaps.find((it) => it.part === part);
  const worth = easel.worth(part, element("span"));
  if (!heaps) {
    const token = easel.spot(partSpot(part), element("span", "token", easel.name(part)));
    return element("div", "caption", token, worth);
  }
  const rows = heaps.rows.map((_, i) => drawRow(easel, heaps, i));
  const caption = element("div", "caption", easel.name(part), worth);
  return element("div", "heaps", caption, element("div", "rows", ...rows));
}
