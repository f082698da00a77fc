// The rows and laws of a sweep, as docs/sweep.md describes them.
import { showValue, type Integer, type Value } from "../engine/answers";
import { button, element, note, shorten, type Content } from "../frame/dom";
import { withCode } from "../frame/problems";

const FIGURES = ["preperiod", "period", "saltus"] as const;
const TALLIES = {
  proved: "proved",
  conjectured: "seen but not proved",
  none: "not found",
  limit: "cut off by a limit",
  error: "with an error",
};

export interface Row extends Record<(typeof FIGURES)[number], Integer | null> {
  params: Record<string, Value>;
  status: keyof typeof TALLIES;
  symmetry: boolean;
  message?: string;
}

export interface Sweep {
  rows: Row[];
  laws: Record<string, string | null>;
  left_out: number;
  total: number;
}

export const hasPeriod = ({ period }: Row): boolean => period !== null;

export const paramsOf = ({ params }: Row): [string, string][] =>
  Object.entries(params).map(([name, value]) => [name, showValue(value)]);

export function drawHead(row: Row): HTMLElement {
  const headings = [...Object.keys(row.params), "status", ...FIGURES];
  const cells = headings.map((heading) => element("th", "", heading));
  return element("thead", "", element("tr", "", ...cells));
}

export function drawRow(row: Row, onPick?: (row: Row) => void): HTMLElement {
  const cell = (...content: Content[]): HTMLTableCellElement => element("td", "", ...content);
  const values: Content[] = paramsOf(row).map(([, value]) => shorten(value, 60));
  const status = cell(element("span", `badge ${row.status}`, row.status));
  if (row.symmetry) status.append(note("using the file’s symmetry"));
  const reason = withCode(row.message ?? "no period was found");
  const figures = hasPeriod(row)
    ? FIGURES.map((name) => cell(String(row[name])))
    : [Object.assign(cell(note(...reason)), { colSpan: FIGURES.length })];
  const shown = element("tr");
  if (onPick) {
    // The button is for the keyboard: its click reaches the row.
    const link = button(values[0] ?? "", () => undefined, "link");
    link.ariaLabel = `Set ${paramsOf(row)
      .map((param) => param.join(" = "))
      .join(", ")}`;
    values[0] = link;
    shown.dataset.touch = "";
    shown.addEventListener("click", () => onPick(row));
  }
  shown.append(...values.map((value) => cell(value)), status, ...figures);
  return shown;
}

/** The laws come from a second run, in which a row that is shown may have run out of time. */
export function drawLaws({ rows, laws, left_out }: Sweep, shown: Row[]): HTMLElement[] {
  if (shown.some((row, i) => hasPeriod(row) && rows[i]?.period !== row.period)) {
    return [note("Time ran out in the search for laws.")];
  }
  const found = Object.entries(laws).filter(([, law]) => law);
  if (found.length === 0) return [note("No law was found. Longer laws need more rows.")];
  const formulas = found.map(([figure, law]) => element("code", "", `${figure} = ${law ?? ""}`));
  const zeros = left_out > 0 ? `, leaving out ${left_out} where every value is 0` : "";
  return [
    element("p", "bar", element("span", "badge", "conjectures"), ...formulas),
    note(`They fit the rows that have a period${zeros}, and are not proved.`),
  ];
}

export function drawTally(rows: Row[]): HTMLElement {
  const counts = Object.entries(TALLIES).flatMap(([status, words]) => {
    const count = rows.filter((row) => row.status === status).length;
    return count > 0 ? [`${count} ${words}`] : [];
  });
  return note(`Periods: ${counts.join(", ")}.`);
}
