// Shows errors and warnings.
import { element, shorten, type Content } from "./dom";
import { isError, type Place, type Problem } from "../engine/protocol";

/** How much of a line is shown on each side of the place. */
const CONTEXT = 60;

/** The program sets code in `backquotes`. */
export function withCode(text: string): Content[] {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? element("code", "", piece) : piece));
}

function excerpt({ before, marked, after }: Place): HTMLElement {
  const lead = before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before;
  const mark = element("mark", "", shorten(marked, 2 * CONTEXT) || " ");
  return element("pre", "", lead, mark, shorten(after, CONTEXT));
}

/** With a link to its place in the editor, the problem needs no excerpt. */
export function showProblem(problem: Problem, link?: Node): HTMLElement {
  const title = element("strong", "", isError(problem) ? "Error" : "Warning");
  const where = link ? [" in ", link] : [];
  const shown = element("div", `problem ${problem.severity}`);
  shown.append(element("p", "", title, ...where, ": ", ...withCode(problem.message)));
  if (!link && problem.place) shown.append(excerpt(problem.place));
  if (problem.detail) shown.append(element("p", "hint", ...withCode(problem.detail)));
  if (problem.hint) shown.append(element("p", "hint", "Hint: ", ...withCode(problem.hint)));
  return shown;
}

/** Errors, and the warnings about what was typed in a field, which the editor cannot mark. */
export function showFieldProblems(problems: Problem[]): HTMLElement[] {
  const isTyped = ({ place }: Problem) => place?.file.startsWith("<");
  const shown = problems.filter((it) => isError(it) || isTyped(it));
  return shown.map((problem) => showProblem(problem));
}

export function showErrors(problems: Problem[]): HTMLElement[] {
  const errors = problems.filter(isError);
  return errors.map((error) => showProblem(error));
}
