// Draws the parts that have no picture of their own: as stones, as pins, or else by name.
import { element } from "../frame/dom";
import type { Easel } from "./easel";
import { code } from "./lists";
import type { Heaps } from "./scene";
import { partSpot, stoneSpot } from "./spots";

function drawRow(easel: Easel, { part, look, rows }: Heaps, index: number): HTMLElement {
  const { name = "", count = 0, drawn = 0 } = rows[index] ?? {};
  const stones = element("div", `stones ${look}`);
  const unseen = BigInt(count) - BigInt(drawn);
  if (unseen > 0) stones.append(element("span", "note", `${unseen} more, and`));
  for (let i = 0; i < drawn; i++) {
    stones.append(easel.spot(stoneSpot(part, index, i), element("span", "stone")));
  }
  const title = rows.length > 1 ? [element("code", "field", `${name} = ${count}`)] : [];
  return element("div", "row", ...title, stones);
}

/** A part that is in a picture already gets only its name. */
export function drawPart(easel: Easel, part: number): HTMLElement {
  const heaps = easel.sight.heaps.find((it) => it.part === part);
  const name = easel.spot(
    partSpot(part),
    element("span", "token", code(easel.sight.parts[part] ?? "")),
  );
  const caption = element("div", "caption", name);
  if (!easel.worths.has(part)) caption.append(easel.worth(part, element("span")));
  if (!heaps) return caption;
  const rows = heaps.rows.map((_, i) => drawRow(easel, heaps, i));
  return element("div", "heaps", caption, element("div", "rows", ...rows));
}
