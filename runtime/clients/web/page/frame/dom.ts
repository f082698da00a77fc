// Building the page. Strings become text nodes, so nothing that a user wrote is ever markup.

export type Content = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  made.append(...content);
  return made;
}

/** An element of a drawing. */
export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...content: Content[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...content);
  return made;
}

export function button(label: Content, onClick: () => void, className = ""): HTMLButtonElement {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html lacks #${id}`);
  return found;
}

export const box = (id: string): HTMLElement => byId(id, HTMLElement);
export const field = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const control = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

export function onClick(id: string, act: () => void): void {
  box(id).addEventListener("click", act);
}

export function onSubmit(id: string, act: () => void): void {
  box(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

export function note(...content: Content[]): HTMLElement {
  return element("p", "note", ...content);
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** More characters than this would take the page seconds to lay out. */
export const LONGEST_BOARD = 600_000;

/** Conclusions come at the ends, so it is the middle that goes. */
function withoutMiddle(text: string): string {
  if (text.length <= LONGEST_BOARD) return text;
  const head = text.slice(0, LONGEST_BOARD / 4).replace(/\n.{0,999}$/, "");
  const tail = text.slice(-LONGEST_BOARD / 4).replace(/^.{0,999}\n/, "");
  return `${head}\n\n… The middle of this answer is left out: it is too long for the page. …\n\n${tail}`;
}

/** A line that ends so gets that class. */
const WINNING_LINE = { ending: "← wins", className: "wins" };

/** The program's own text, or a game's, in lines that can wrap. */
export function blackboard(text: string, { ending, className } = WINNING_LINE): HTMLElement {
  const board = element("pre", "board");
  for (const line of withoutMiddle(text.trimEnd()).split("\n")) {
    board.append(element("span", line.endsWith(ending) ? className : "", line, "\n"));
  }
  return board;
}

/** Of what is in the holder, only `chosen` is current. */
export function markCurrent(holder: Element, chosen: Element | null): void {
  holder.querySelector("[aria-current]")?.removeAttribute("aria-current");
  chosen?.setAttribute("aria-current", "true");
}

export function download(name: string, text: string, type: string): void {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}
