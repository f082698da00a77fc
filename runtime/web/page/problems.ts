// Errors and warnings. JSON has only the first error, and not where it ends, so they are read from
// standard error, in the form that runtime/report/diagnostic.c writes.
import { element, type Content } from "./dom";
import { Status, type Reply } from "./protocol";

export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint: string;
  note: string;
  /** The column counts characters from 1; the width counts columns of a terminal. */
  place?: { file: string; line: number; column: number; width: number };
  excerpt: string;
}

const HEADING = /^(?:grundy|(\S.*?):(\d+):(\d+)): (error|warning): (.*)$/s;
const UNDERLINE = /^ +\| +(\^~*)$/;
const EXCERPT = /^ +\d+ \| /;
const REMARK = /^ {2}(hint|note): (.*)$/s;
const MOST_PROBLEMS = 50;

function readProblem(text: string): Problem[] {
  const [first = "", ...lines] = text.trimEnd().split("\n");
  const [, file, line, column, severity, message] = HEADING.exec(first) ?? [];
  if (message === undefined) return [];
  const problem: Problem = {
    severity: severity === "error" ? "error" : "warning",
    message,
    hint: "",
    note: "",
    excerpt: "",
  };
  let part: "message" | "hint" | "note" = "message";
  for (const next of lines) {
    const underline = UNDERLINE.exec(next)?.[1];
    const [, label, remark] = REMARK.exec(next) ?? [];
    if (underline !== undefined && file !== undefined) {
      problem.place = { file, line: Number(line), column: Number(column), width: underline.length };
      problem.excerpt += next;
    } else if (EXCERPT.test(next)) {
      problem.excerpt = `${next}\n`;
    } else if (remark !== undefined) {
      part = label === "hint" ? "hint" : "note";
      problem[part] = remark;
    } else {
      problem[part] += `\n${next.trim()}`;
    }
  }
  return [problem];
}

export function problemsOf(reply: Reply): Problem[] {
  const problems = reply.err.split(/\n(?=\S)/, MOST_PROBLEMS).flatMap(readProblem);
  for (const problem of problems) {
    if (reply.status === Status.limit && /--(memory|time)/.test(problem.hint)) {
      problem.hint = "ask for less, or use grundy on the command line, which has more room";
    }
  }
  return problems;
}

/** The program sets code in `backquotes`. */
function withCode(text: string): Content[] {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? element("code", "", piece) : piece));
}

/** With a link to its place in the editor, the problem needs no excerpt. */
export function showProblem(problem: Problem, link?: Node): HTMLElement {
  const title = element("strong", "", problem.severity === "error" ? "Error" : "Warning");
  const where = link ? [" in ", link] : [];
  const shown = element("div", `problem ${problem.severity}`);
  shown.append(element("p", "", title, ...where, ": ", ...withCode(problem.message)));
  if (!link && problem.excerpt) shown.append(element("pre", "", problem.excerpt));
  if (problem.hint) shown.append(element("p", "hint", "Hint: ", ...withCode(problem.hint)));
  if (problem.note) shown.append(element("p", "hint", ...withCode(problem.note)));
  return shown;
}

export function showErrors(reply: Reply): HTMLElement[] {
  return showErrorsAmong(problemsOf(reply));
}

export function showErrorsAmong(problems: Problem[]): HTMLElement[] {
  const errors = problems.filter((problem) => problem.severity === "error");
  return errors.map((error) => showProblem(error));
}
