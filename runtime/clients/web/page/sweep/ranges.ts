// What to sweep over: a field for each param, or for codes if the game has none.
import type { Options, Question } from "../engine/protocol";
import { box, element, note } from "../frame/dom";
import type { Compiled } from "../panel";
import { gameOf, rangeOptions } from "../work/setup";

/** No param can have this name. */
const CODES = "octal codes";
const PREFIX = "param.";
const NUMBER = /^-?\d+$/;

type Param = [name: string, typed: string];

/** For a number or a list of numbers. Nothing can be guessed of a graph or a board. */
function suggestion(value: string): string | undefined {
  if (NUMBER.test(value)) return "1..8";
  return /^[[{][\d, -]*[\]}]$/.test(value) ? "subsets(1..5, 2)" : undefined;
}

/** Hints and the manual write `m=1..12`, so a field may repeat its label. */
function withoutLabel(name: string, typed: string): string {
  const [, label, rest = ""] = /^([^=]*)=(?!=)(.*)/.exec(typed) ?? [];
  return (label?.trim() === name ? rest : typed).trim();
}

const code = (text: string): HTMLElement => element("code", "", text);

export function advice({ setup, outline }: Compiled): HTMLElement[] {
  const purpose = note("A sweep finds the periods of many games, and looks for a law behind them.");
  if (outline.params.length === 0) {
    const how = ["This game has no param to vary. Add a line like ", code("param m = 3")];
    const codes = "Or sweep take-and-break games by their octal codes: each ? runs from 0 to 7.";
    return [purpose, note(...how, ", and use m in a move."), note(codes)];
  }
  const values = ["Give a param a range like ", code("1..8"), ", or a list of values."];
  const shown = [purpose, note(...values, " One that is left empty keeps its value.")];
  if (setup.query || setup.bound) shown.push(note("The range above is used for each game."));
  if (setup.query || outline.kind?.is_sequence) return shown;
  const need = "A period needs a sequence, and a position of this game is not one number. ";
  shown.push(note(need, "Type a query with one ", code("for"), " above."));
  const number = outline.params.find(({ value }) => NUMBER.test(value));
  if (!number || !outline.has_start) return shown;
  const query = code(`start for param ${number.name} in 1..4`);
  return [...shown, note("To see who wins as a param changes, the Table takes ", query, ".")];
}

/** All the params of a row's game, in the order in which the sweep set them. */
export function paramsFor({ options = {} }: Question, swept: Param[]): Param[] {
  const given = Object.entries(options).filter(([name]) => name.startsWith(PREFIX));
  const params = given.map(([name, value]): Param => [name.slice(PREFIX.length), String(value)]);
  return [...new Map([...params, ...swept])];
}

export class Ranges {
  private fields = new Map<string, HTMLInputElement>();

  restart(): void {
    this.fields = new Map();
  }

  /** What has been typed stays, as long as the game has the same params. */
  update({ outline: { params } }: Compiled): void {
    const names = params.length > 0 ? params.map(({ name }) => name) : [CODES];
    if (names.join() !== [...this.fields.keys()].join()) {
      const first = params.find(({ value }) => suggestion(value));
      this.fields = new Map(names.map((name) => [name, element("input")]));
      box("sweep-ranges").replaceChildren();
      for (const [name, input] of this.fields) {
        const usual = name === first?.name ? suggestion(first.value) : "";
        input.value = name === CODES ? "0.??" : (usual ?? "");
        Object.assign(input, { spellcheck: false, autocapitalize: "off" });
        const title = name === CODES ? name : code(`${name} =`);
        box("sweep-ranges").append(element("label", "wide", title, input));
      }
    }
    for (const { name, value } of params) this.fields.get(name)?.setAttribute("placeholder", value);
  }

  /** It has all that the rows depend on, and so not the page's value of a param that is swept. */
  question({ setup, outline }: Compiled): Question {
    const options: Options = rangeOptions(setup);
    const codes = this.fields.get(CODES);
    if (codes) {
      const game = codes.value.trim() || "0.??";
      const query = ""; // the page's speaks of the page's game
      return { name: "sweep", options: { ...options, query, game, misere: outline.is_misere } };
    }
    const typed = Array.from(
      this.fields,
      ([name, { value }]) => [name, withoutLabel(name, value)] as const,
    );
    for (const [name, value] of [...typed, ...setup.params]) {
      if (value) options[PREFIX + name] ??= value;
    }
    return { game: { ...gameOf(setup), params: [] }, name: "sweep", options };
  }
}
