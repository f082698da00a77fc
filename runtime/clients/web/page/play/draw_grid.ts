// Draws a board or a text, with the margins by which its cells are named.
import { element } from "../frame/dom";
import type { Easel } from "./easel";
import type { Grid } from "./scene";
import { cellSpot } from "./spots";

const MOST_CELLS = 10_000;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

function columnName(column: number): string {
  const rest = Math.floor(column / LETTERS.length);
  return (rest > 0 ? columnName(rest - 1) : "") + LETTERS.charAt(column % LETTERS.length);
}

function drawSquares(easel: Easel, grid: Grid, picture: number): HTMLElement[] {
  const { width, height, cells } = grid;
  const squares = Array.from({ length: width * height }, (_, i) =>
    easel.spot(cellSpot(picture, [Math.floor(i / width), i % width]), element("span", "square")),
  );
  for (const [row, column, mark, part] of cells) {
    const square = squares[row * width + column];
    if (!square) continue;
    square.classList.add(part === null ? "spent" : "filled");
    // The X of a board only says that the cell is there.
    if (grid.type === "text" || mark !== "X") square.append(mark);
    if (part !== null && !easel.worths.has(part)) square.append(easel.worth(part, element("span")));
  }
  return squares;
}

/** Nothing if it is too large. */
export function drawGrid(easel: Easel, grid: Grid, picture: number): HTMLElement[] {
  const { width, height } = grid;
  if (width * height > MOST_CELLS || width * height === 0) return [];
  const margin = (text: string): HTMLElement => element("span", "margin", text);
  const drawn = element("div", "squares", margin(""));
  for (let column = 0; column < width; column++) drawn.append(margin(columnName(column)));
  drawSquares(easel, grid, picture).forEach((square, i) => {
    if (i % width === 0) drawn.append(margin(String(i / width + 1)));
    drawn.append(square);
  });
  drawn.style.setProperty("--columns", String(width));
  drawn.style.setProperty("--rows", String(height));
  return [drawn];
}
