// The period, and whether it is proved.
import { parseAnswer, type Period } from "./answers";
import { box, button, element, note, type Content } from "./dom";
import { Lane, launch } from "./lane";
import { problemsOf, showErrors, type Problem } from "./problems";
import { Status } from "./protocol";
import { command, type Setup } from "./setup";

const BRIEF_BOUND = "--to=2000";

function describe(found: Period): Content[] {
  const values = `${found.computed.toLocaleString("en")} values`;
  if (found.status === "none") return [element("strong", "", "No period"), note(`in ${values}.`)];
  const saltus = found.saltus === 0 ? "" : `, saltus ${found.saltus}`;
  return [
    element("strong", "", `Period ${found.period}, preperiod ${found.preperiod}${saltus}`),
    element("span", `badge ${found.status ?? ""}`, found.status ?? ""),
    found.status === "proved"
      ? note(`By the ${found.theorem ?? ""} theorem, from ${values}.`)
      : note(`Seen in ${values}, but not proved.`),
  ];
}

export class PeriodPanel {
  private readonly lane = new Lane(() => {
    if (!box("period").hidden) this.show(note("The search for a period was stopped."));
  });

  constructor(
    private readonly onFound: (period: number) => void,
    private readonly onProblems: (problems: Problem[]) => void,
  ) {}

  drop(): void {
    this.lane.drop();
  }

  hide(): void {
    this.show();
  }

  /** The first look is brief, and also warns of moves that never apply. */
  async update(setup: Setup, isSequence: boolean): Promise<void> {
    this.show(...(isSequence ? [note("Looking for a period…")] : []));
    const reply = await this.lane.run(command(setup, "", ["--json"]));
    this.onProblems(problemsOf(reply));
    if (!isSequence) return;
    // A false formula ends the look, though it has no bearing on the period.
    if (setup.query || setup.outcomes || reply.status !== Status.answered) {
      await this.search(setup, setup.query ? [] : [BRIEF_BOUND]);
    } else {
      this.report(setup, (parseAnswer(reply.out) as { period?: Period }).period, true);
    }
  }

  private async search(setup: Setup, bound: string[]): Promise<void> {
    const options = ["--json", ...bound, ...(setup.outcomes ? ["--outcomes"] : [])];
    const reply = await this.lane.run(command(setup, "period", options, setup.query));
    const found = parseAnswer(reply.out) as Period;
    this.report(setup, found, bound.length > 0);
    if (!found.status && !setup.query) this.show(...showErrors(reply));
  }

  private report(setup: Setup, found: Period | undefined, canGoOn: boolean): void {
    if (!found?.status) {
      this.hide();
      return;
    }
    const goOn = (): void => {
      this.show(note("Looking for a period…"));
      box("period").focus();
      launch(this.search(setup, []));
    };
    const isOpen = canGoOn && found.status !== "proved";
    this.show(...describe(found), ...(isOpen ? [button("Search further", goOn, "link")] : []));
    if (found.status !== "none") this.onFound(Number(found.period));
  }

  private show(...content: Content[]): void {
    box("period").hidden = content.length === 0;
    box("period").replaceChildren(...content);
  }
}
