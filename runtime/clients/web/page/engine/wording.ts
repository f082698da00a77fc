// What the library leaves its clients to say: how an option is given here, and the cures for limits.
import { Code } from "./library";
import type { Problem } from "./protocol";

/**
 * An option or a question that has a control on the page goes by its label. Advice that needs any
 * other is left out by the library; tests/api/test_wording.py reads this list, and sees to that.
 */
const PHRASES = new Map([
  ["all", "“every move”"],
  ["depth", "“depth”"],
  ["examples", "Examples…"],
  ["guess", "Guess"],
  ["outcomes", "“P / N”"],
  ["solve", "Explain"],
  ["table", "Table"],
  ["to", "“up to”"],
]);

/** The page's limits cannot be raised. */
const NO_ROOM = "ask for less: a page has less room than the installed program";

const OWN_WORDS = new Map<number, Partial<Problem>>([
  [Code.timeLimit, { hint: NO_ROOM }],
  [Code.memoryLimit, { hint: NO_ROOM }],
  // The worker cancels for no other reason.
  [Code.cancelled, { message: "the answer is too long for the playground", hint: "ask for less" }],
]);

/** A number goes after the label. A placeholder, such as N, is not needed beside a field. */
export function wording(option: string, value: string): string | undefined {
  const phrase = PHRASES.get(option);
  return phrase && /^\d+$/.test(value) ? `${phrase} ${value}` : phrase;
}

export function inOwnWords(code: number, problem: Problem): Problem {
  return { ...problem, ...OWN_WORDS.get(code) };
}
