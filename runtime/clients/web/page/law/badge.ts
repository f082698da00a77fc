// How sure a law is, at a glance.
import { element } from "../frame/dom";

export type Verdict = "proved" | "conjectured" | "unknown" | "false";

export function badge(verdict: Verdict, isForTheseParams = false, condition?: string | null): Node {
  const scope =
    (isForTheseParams ? " for these params" : "") + (condition ? ` where ${condition}` : "");
  return element("p", "", element("span", `badge ${verdict}`, verdict + scope));
}
