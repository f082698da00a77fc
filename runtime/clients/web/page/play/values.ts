// The value of each part of the position in play, and what they come to.
import { parseAnswer, showValue, type Integer } from "../engine/answers";
import { Lane } from "../engine/lane";
import { Status } from "../engine/protocol";
import { box } from "../frame/dom";
import { gameOf, type Setup } from "../work/setup";

interface Worth {
  position: string;
  sg: Integer | null;
  infinite?: Integer[] | null;
}

interface Solution extends Worth {
  outcome: "N" | "P" | "D" | null;
  margin?: Integer;
  basis: string;
  formula_proved: boolean;
  parts: Worth[];
}

const MOST_TERMS = 12;
const OUTCOMES = {
  N: "you can win",
  P: "you lose against best play",
  D: "neither side can force a win",
};

function shown({ sg, infinite }: Worth): string | undefined {
  if (infinite) return `∞{${infinite.map(showValue).join(", ")}}`;
  return sg === null ? undefined : String(sg);
}

function summary(solution: Solution): string {
  const { parts, outcome, margin } = solution;
  const doubt =
    solution.basis === "formula" && !solution.formula_proved ? ", by the file’s formula" : "";
  if (outcome === null) return `With best play your lead changes by ${margin ?? 0}${doubt}.`;
  const [total, terms] = [shown(solution), parts.map(shown)];
  if (total === undefined || terms.includes(undefined)) {
    return `There is no value to show, but ${OUTCOMES[outcome]}${doubt}.`;
  }
  const isShort = terms.length > 1 && terms.length <= MOST_TERMS;
  const sum = terms.length > 1 ? `XOR: ${isShort ? `${terms.join(" ⊕ ")} = ` : ""}` : "Value ";
  return `${sum}${total}, so ${OUTCOMES[outcome]}${doubt}.`;
}

export class Values {
  private readonly lane = new Lane(() => (box("xor").textContent = "Stopped."));

  clear(): void {
    this.lane.drop();
    box("xor").textContent = "";
  }

  /** Shows the sum, and returns the parts' values by their names. */
  async find(setup: Setup, position: string): Promise<Map<string, string>> {
    const reply = await this.lane.run({
      game: gameOf(setup),
      name: "value",
      options: { position },
    });
    if (reply.status !== Status.answered) {
      box("xor").textContent = `No value: ${reply.problems.at(-1)?.message ?? ""}.`;
      return new Map();
    }
    const solution = parseAnswer(reply.out) as Solution;
    box("xor").textContent = summary(solution);
    return new Map(solution.parts.map((part) => [part.position, shown(part) ?? ""]));
  }
}
