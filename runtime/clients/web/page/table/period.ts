// The period, and whether it is proved.
import { parseAnswer, type Period } from "../engine/answers";
import { box, button, element, note, type Content } from "../frame/dom";
import { Lane, launch } from "../engine/lane";
import { showErrors } from "../frame/problems";
import { Status, type Reply } from "../engine/protocol";
import type { Bench } from "../panel";
import { gameOf, type Setup } from "../work/setup";

const BRIEF_SECONDS = 1;
const BRIEF_BOUNDS = [20, 200, 2000, 20_000];

function describe(found: Period): Content[] {
  const values = `${found.computed.toLocaleString("en")} values`;
  const doubt = found.symmetry ? ", using the file’s symmetry" : "";
  if (found.status === "none") {
    return [element("strong", "", "No period"), note(`in ${values}${doubt}.`)];
  }
  const saltus = found.saltus === 0 ? "" : `, saltus ${found.saltus}`;
  const theorem = found.theorem ?? "";
  const proof = theorem.endsWith("certificate") ? `a ${theorem}` : `the ${theorem} theorem`;
  return [
    element("strong", "", `Period ${found.period}, preperiod ${found.preperiod}${saltus}`),
    element("span", `badge ${found.status ?? ""}`, found.status ?? ""),
    found.status === "proved"
      ? note(`By ${proof}, from ${values}.`)
      : note(`Seen in ${values}${doubt}, but not proved.`),
  ];
}

export class PeriodPanel {
  private readonly lane = new Lane(() => {
    if (!box("period").hidden) this.show(note("The search for a period was stopped."));
  });

  constructor(
    private readonly bench: Bench,
    private readonly onFound: (period: number) => void,
  ) {}

  drop(): void {
    this.lane.drop();
  }

  /** Takes its room before the table is drawn, so as not to push it later. */
  reserve(): void {
    box("period").hidden = false;
  }

  hide(): void {
    this.show();
  }

  /** The first look finds most periods, and also warns of moves that never apply. */
  async update(setup: Setup, isSequence: boolean): Promise<void> {
    this.show(...(isSequence ? [note("Looking for a period…")] : []));
    const reply = await this.lane.run({
      game: gameOf(setup),
      name: "look",
      seconds: BRIEF_SECONDS,
    });
    const isSlow = reply.status === Status.limit;
    this.bench.mark(
      setup,
      reply.problems.filter(({ severity }) => !isSlow || severity === "warning"),
    );
    if (!isSequence) return;
    if (setup.query) {
      await this.searchInFull(setup);
    } else if (reply.status === Status.answered && !setup.outcomes) {
      this.report(setup, (parseAnswer(reply.out) as { period?: Period }).period, true);
    } else {
      await this.searchBriefly(setup); // the look was slow, or a false formula ended it
    }
  }

  private search(setup: Setup, to = "", seconds?: number): Promise<Reply> {
    const options = { query: setup.query, to, outcomes: setup.outcomes };
    return this.lane.run({ game: gameOf(setup), name: "period", options, seconds });
  }

  private async searchBriefly(setup: Setup): Promise<void> {
    let found: Period | undefined;
    for (const bound of BRIEF_BOUNDS) {
      const reply = await this.search(setup, String(bound), BRIEF_SECONDS);
      if (reply.status !== Status.answered) break;
      found = parseAnswer(reply.out) as Period;
      if (found.status === "proved") break;
    }
    this.report(setup, found, true);
  }

  private async searchInFull(setup: Setup): Promise<void> {
    const reply = await this.search(setup);
    this.report(setup, parseAnswer(reply.out) as Period, false);
    if (reply.status !== Status.answered && !setup.query) this.show(...showErrors(reply.problems));
  }

  private report(setup: Setup, found: Period | undefined, canGoOn: boolean): void {
    if (!found?.status) {
      this.show(note("No period was found."));
      return;
    }
    const goOn = (): void => {
      this.show(note("Looking for a period…"));
      box("period").focus({ preventScroll: true });
      launch(this.searchInFull(setup));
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
