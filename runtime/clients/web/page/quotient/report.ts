// A misère quotient, from the JSON that docs/quotients.md describes.
import { element, note, shorten, type Content } from "../frame/dom";

const MOST_ITEMS = 300;

interface Part {
  position: string;
  heap?: number;
  element: string;
  outcome: "P" | "N";
}

export interface Quotient {
  status?: "proved" | "partial";
  stopped: string | null;
  order: number;
  losing: number;
  heap: number | null;
  period: number | null;
  preperiod: number | null;
  theorem: string | null;
  generators: Part[];
  relations: [string, string][];
  losing_elements: string[];
  growth: { position: string; order: number; losing: number }[];
  games: Part[];
  parts: Part[];
}

const count = (many: number, noun: string): string => `${many} ${noun}${many === 1 ? "" : "s"}`;

/** Raises the powers in a name like ab^2. */
function product(name: string): Content[] {
  const power = (digits: string): Node =>
    element("sup", "", element("span", "unseen", "^"), digits);
  return name.split(/\^(\d+)/).map((piece, i) => (i % 2 ? power(piece) : piece));
}

function section<Item>(title: string, items: Item[], draw: (item: Item) => Content[]): Node[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, MOST_ITEMS).map((item) => element("li", "", ...draw(item)));
  const rest = items.length > MOST_ITEMS ? [note(`… and ${items.length - MOST_ITEMS} more.`)] : [];
  return [element("h3", "", title), element("ul", "", ...shown), ...rest];
}

function drawPart(part: Part): Content[] {
  const name = element("span", "part", shorten(String(part.heap ?? part.position), 200));
  const isLost = part.outcome === "P";
  const value = element("span", isLost ? "element lost" : "element", ...product(part.element));
  return [name, " ", value, ...(isLost ? [element("span", "unseen", " (losing)")] : [])];
}

/** What is proved, and what is not. */
function reach({ status, heap, period, preperiod, theorem, parts, games }: Quotient): string {
  if (period !== null) {
    const repeat = `their elements have period ${period} and preperiod ${String(preperiod)}`;
    const proof = `by the ${String(theorem)} theorem, from the heaps to ${String(heap)}`;
    return `It decides every sum of heaps: ${repeat}, ${proof}.`;
  }
  if (status === "proved") {
    const roots = shorten(games.map(({ position }) => position).join(", "), 80);
    return `It decides every sum of positions that play can reach${roots && ` from ${roots}`}.`;
  }
  const these =
    heap === null ? `the ${count(parts.length, "position")} covered` : `the heaps to ${heap}`;
  const rest = "Nothing is proved of others: one more may make it grow, and change every element.";
  return `It is exact for every sum of ${these}. ${rest}`;
}

export function drawVerdict(quotient: Quotient): Node[] {
  const { status = "", order, losing } = quotient;
  const size = `Misère quotient of order ${order}, with ${count(losing, "losing element")}`;
  const badge = element("span", `badge ${status}`, status);
  return [element("p", "", element("strong", "", size), " ", badge), note(reach(quotient))];
}

export function drawMonoid(quotient: Quotient): Node[] {
  const { generators, relations, losing_elements, growth, games, parts, heap } = quotient;
  return [
    ...section("Generators", generators, (it) => [`${it.element} = ${shorten(it.position, 200)}`]),
    ...section("Relations", relations, (sides) => product(sides.join(" = "))),
    ...section("Losing elements (the P-portion)", losing_elements, product),
    note("A sum is lost in misère play just when its parts’ elements multiply to a losing one."),
    ...section("The games asked about", games, drawPart),
    ...section(`The element of each ${heap === null ? "position" : "heap"}`, parts, drawPart),
    ...section("Where it grows", growth, ({ position, order, losing }) => [
      `${shorten(position, 200)}: order ${order}, ${losing} losing`,
    ]),
  ];
}
