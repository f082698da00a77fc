// What the library leaves its clients to say: how an option is given here, and the cures for limits.
import { Code } from "./library";
import type { Problem } from "./protocol";

/** An option or a question that has a control on the page goes by its label. */
const PHRASES = new Map([
  ["all", "“every move”"],
  ["outcomes", "“P / N”"],
  ["patient", "a patient run on the command line"],
  ["solve", "Explain"],
  ["table", "Table"],
  ["to", "“up to”"],
]);

/** The page's limits cannot be raised. */
const NO_ROOM = "ask for less, or use grundy on the command line, which has more room";

const OWN_WORDS = new Map<number, Partial<Problem>>([
  [Code.timeLimit, { hint: NO_ROOM }],
  [Code.memoryLimit, { hint: NO_ROOM }],
  // The worker cancels for no other reason.
  [Code.cancelled, { message: "the answer is too long for the playground", hint: "ask for less" }],
]);

export function wording(option: string): string | undefined {
  return PHRASES.get(option);
}

export function inOwnWords(code: number, problem: Problem): Problem {
  return { ...problem, ...OWN_WORDS.get(code) };
}
