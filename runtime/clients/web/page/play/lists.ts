// The moves in words: those on offer, and those that have been made.
import { box, element, note, shorten } from "../frame/dom";
import { offersOf, type Move, type Offer, type Ply, type Scene } from "./scene";

const LONGEST_TEXT = 300;
const LONGEST_NAME = 32;
const MOST_MOVES = 4000;
const NAMES = { human: "You", computer: "Computer" };

export function nameOfPart({ parts }: Scene, part: number): HTMLElement {
  return code(shorten(parts[part] ?? "", LONGEST_NAME));
}

export function code(text: string): HTMLElement {
  return element("code", "", shorten(text, LONGEST_TEXT));
}

/** A move that is drawn needs no long result, and one that has no caption has only its result. */
export function describe(move: Move, outcome = move.result): HTMLElement {
  const points = move.score === undefined ? "" : ` (scores ${move.score})`;
  const caption = shorten(move.caption ?? "", LONGEST_TEXT);
  const isEnough = caption !== "" && move.touches !== undefined;
  return element("span", "", caption, ...(isEnough ? [] : [" ", code(`→ ${outcome}`)]), points);
}

/** The library takes all that `describe` says of a move, but for its points. */
export function withoutPoints(typed: string): string {
  return typed.replace(/\s*\(scores -?\d+\)/, "");
}

export function describePly(ply: Ply): (Node | string)[] {
  return [element("strong", "", NAMES[ply.player]), " ", describe(ply, ply.to)];
}

function isSame(move: Move, other: Move | null): boolean {
  return move.part === other?.part && move.label === other.label && move.to === other.to;
}

export function canListMore({ moves, moves_complete, over }: Scene): boolean {
  return !over && !moves_complete && moves.length < MOST_MOVES;
}

function newGroup(scene: Scene, part: number): HTMLElement {
  return element("div", "part", ...(scene.parts.length > 1 ? [nameOfPart(scene, part)] : []));
}

export function listMoves(scene: Scene, buttonFor: (offer: Offer) => HTMLElement): void {
  const groups = new Map<number, HTMLElement>();
  for (const offer of offersOf(scene).slice(0, MOST_MOVES)) {
    const { part } = offer.move;
    const group = groups.get(part) ?? newGroup(scene, part);
    group.appendChild(buttonFor(offer)).classList.toggle("hinted", isSame(offer.move, scene.hint));
    groups.set(part, group);
  }
  const list = box("moves");
  list.replaceChildren(...groups.values());
  if (!scene.moves_complete) list.append(note("There are more moves. Any of them can be typed."));
  // scrollIntoView would scroll the page as well.
  const hinted = list.querySelector<HTMLElement>(".hinted");
  if (hinted) list.scrollTop = hinted.offsetTop - (list.clientHeight - hinted.offsetHeight) / 2;
}

export function listHistory({ history }: Scene): void {
  const item = (ply: Ply): Node => element("li", "", ...describePly(ply));
  box("history").replaceChildren(...history.map(item).reverse());
}
