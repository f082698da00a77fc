// A setup as the part of an address that follows the `#`.
import { shorten } from "../frame/dom";
import { newSetup, type Setup } from "./setup";

const VERSION = 1;
const PARAM = /^param\.((?!\d)[\w\u0080-\uffff]+)$/i;
const COURSE_KEYS = ["lesson", "exercise"];
const KEYS = [
  "v",
  "length",
  "name",
  "game",
  "example",
  "query",
  "to",
  "misere",
  "outcomes",
  ...COURSE_KEYS,
];
/** How the page's own links begin. They end with the game. */
const OWN_START = `v=${VERSION}&length=`;
const YES = /^(1|true|yes|on|)$/i;
const NO = /^(0|false|no|off)$/i;

export function toFragment(setup: Setup): string {
  const fields = new URLSearchParams({
    v: String(VERSION),
    length: String(setup.text.length + Number(setup.isCut)), // so a cut game is passed on as cut
    name: setup.name,
  });
  for (const [name, value] of setup.params) fields.set(`param.${name}`, value);
  if (setup.misere) fields.set("misere", "1");
  if (setup.outcomes) fields.set("outcomes", "1");
  if (setup.query) fields.set("query", setup.query);
  if (setup.bound) fields.set("to", setup.bound);
  fields.set("game", setup.text);
  // Mail and chat programs leave final punctuation out of a link.
  return fields.toString().replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`);
}

/** A short name for a setup, which any other is most unlikely to share. It is FNV-1a. */
export function digest(setup: Setup): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(toFragment(setup))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

export interface Link {
  /** Without its text, if the link names an example. There is none if the link holds no game. */
  setup?: Setup;
  example?: string;
  /** The lesson or the exercise that it points to, if any. */
  course: URLSearchParams;
  /** It may mean things that this page does not know of. */
  isNewer: boolean;
  /** One for each part that was not understood. */
  remarks: string[];
}

/** Why a field means nothing, if it does not. */
function flawOf(key: string, value: string): string | undefined {
  if (PARAM.test(key)) return value.trim() ? undefined : "it has no value";
  if (!KEYS.includes(key)) return `the keys are ${KEYS.join(", ")} and param.NAME`;
  if (key === "v" || key === "length") return /^\d+$/.test(value) ? undefined : "it is no number";
  const isSwitch = key === "misere" || key === "outcomes";
  return isSwitch && !YES.test(value) && !NO.test(value) ? "a switch is 1 or 0" : undefined;
}

/** Keys are read in any case, but the names of params are the game's own. */
function soundFields(fragment: string, remarks: string[]): Map<string, string> {
  const fields = new Map<string, string>();
  for (const [written, value] of new URLSearchParams(fragment)) {
    const key = written.replace(/^[^.]*/, (word) => word.toLowerCase().replace("è", "e"));
    const isContrary = (fields.get(key) ?? value) !== value;
    const flaw = isContrary ? "it has another value before" : flawOf(key, value);
    if (flaw)
      remarks.push(`the link's \`${shorten(`${written}=${value}`, 40)}\` is ignored: ${flaw}`);
    else fields.set(key, value);
  }
  return fields;
}

/** What is left of an escape such as %0A counts as characters, and so hides a cut. */
function endsInEscape(fragment: string): boolean {
  try {
    decodeURIComponent(/(%[0-9a-f]{0,2})*$/i.exec(fragment)?.[0] ?? "");
    return false;
  } catch {
    return true;
  }
}

function setupOf(fields: Map<string, string>): Setup {
  const get = (key: string): string => fields.get(key) ?? "";
  const isOn = (key: string): boolean => fields.has(key) && YES.test(get(key));
  const setup = newSetup(get("name") || get("example"), get("game"));
  for (const [key, value] of fields) {
    const name = PARAM.exec(key)?.[1];
    if (name) setup.params.set(name, value);
  }
  const switches = { misere: isOn("misere"), outcomes: isOn("outcomes") };
  return { ...setup, ...switches, query: get("query").trim(), bound: get("to").trim() };
}

/** A link has the text of its game, or else the name of an example. */
export function fromFragment(fragment: string): Link {
  const remarks: string[] = [];
  const fields = soundFields(fragment, remarks);
  const isNewer = Number(fields.get("v")) > VERSION;
  if (fields.has("game") && fields.delete("example")) {
    remarks.push("the link's `example` is ignored: it has a `game` too");
  }
  const setup = setupOf(fields);
  const course = new URLSearchParams([...fields].filter(([key]) => COURSE_KEYS.includes(key)));
  const link = { example: fields.get("example"), course, isNewer, remarks };
  if (fields.has("game")) {
    const excess = setup.text.length - Number(fields.get("length"));
    setup.isCut = excess < 0 || (fields.has("length") && endsInEscape(fragment));
    if (excess > 0 && !setup.isCut) remarks.push("the link's game is longer than when it was made");
  } else if (link.example === undefined) {
    setup.isCut = fragment !== "" && OWN_START.startsWith(fragment.slice(0, OWN_START.length));
    if (!setup.isCut) return link;
  }
  return { ...link, setup, remarks: setup.isCut ? [] : remarks };
}
