// A game against the computer. The library keeps it; this shows it, and sends lines.
import { parseAnswer, type Match, type Move } from "../engine/answers";
import { box, button, byId, element, field, note, onClick, onSubmit, shorten } from "../frame/dom";
import { Lane, launch } from "../engine/lane";
import { showErrors } from "../frame/problems";
import { Status, type Job } from "../engine/protocol";
import type { Bench, Compiled, Panel } from "../panel";
import { gameOf, hasSameRules, type Setup } from "../work/setup";

const LONGEST_TEXT = 300;
const MOST_MOVES = 2000;
const NAMES = { human: "You", computer: "Computer" };

function code(text: string): HTMLElement {
  return element("code", "", shorten(text, LONGEST_TEXT));
}

function verdict({ over, winner, scores }: Match): string {
  const score = scores ? ` You have ${scores.human}, and the computer ${scores.computer}.` : "";
  if (!over) return `Your move.${score}`;
  if (winner === null) return `It is a draw.${score}`;
  return `${winner === "human" ? "You win!" : "The computer wins."}${score}`;
}

/** A rule with no label is labelled by its result, which need not be said twice. */
function describe(move: Move, outcome: string): HTMLElement {
  const points = move.score === undefined ? "" : ` (scores ${move.score})`;
  const label = move.label === move.result ? "" : shorten(move.label, LONGEST_TEXT);
  return element("span", "", label + points, " ", code(`→ ${outcome}`));
}

function isSame(move: Move, other: Move | null | undefined): boolean {
  return move.part === other?.part && move.label === other.label && move.to === other.to;
}

export class PlayPanel implements Panel {
  /** Called whenever `saved` changes. */
  onChange: () => void = () => undefined;
  /** The match in progress, as JSON data for `resume`; undefined if there is none. */
  saved: unknown;
  private readonly lane = new Lane(() => {
    this.end(note("Stopped. Start a new game to play again."));
  });
  private position = "";
  /** What the game in progress was started with. */
  private setup?: Setup;

  constructor(private readonly bench: Bench) {
    onClick("why", () => {
      if (this.setup) bench.explain({ position: this.position, setup: this.setup });
    });
    onSubmit("play-form", () => {
      launch(this.start());
    });
    onSubmit("result-form", () => {
      this.say(`to ${field("result").value}`);
    });
    for (const line of ["hint", "undo", "more"]) {
      onClick(line, () => {
        this.say(line);
      });
    }
  }

  /** A game in progress goes on by the rules that it began with. */
  noteSetup(setup: Setup): void {
    box("old-rules").hidden = !this.setup || hasSameRules(setup, this.setup);
  }

  restart(): void {
    field("play-position").value = field("play-position").placeholder = "";
  }

  drop(): void {
    // A match outlives an edit.
  }

  async update(game: Compiled): Promise<void> {
    field("play-position").placeholder = await game.sample(15);
  }

  /** Takes up a match that was saved, in place of any other. */
  resume(saved: unknown): void {
    this.saved = saved;
    this.end();
  }

  private end(...content: Node[]): void {
    this.lane.drop();
    box("match").hidden = true;
    box("play-notes").replaceChildren(...content);
  }

  private async start(): Promise<void> {
    const setup = (await this.bench.settled())?.setup;
    if (!setup) return;
    const input = field("play-position");
    const options = {
      position: input.value.trim() || input.placeholder,
      first: field("computer-first").checked ? "computer" : "human",
    };
    this.setup = setup;
    this.noteSetup(setup);
    this.end(note("Thinking…"));
    await this.ask({ game: gameOf(setup), name: "play", options });
  }

  /** A click while the computer thinks is about a position that has gone. */
  private say(line: string): void {
    if (!this.lane.isBusy) launch(this.ask({ line }));
  }

  private async ask(job: Job): Promise<void> {
    box("match").ariaBusy = "true";
    const reply = await this.lane.run(job);
    box("match").ariaBusy = null;
    if (reply.status === Status.answered) {
      this.show(parseAnswer(reply.out) as Match);
    } else if (reply.isPlaying) {
      const slips = reply.problems.map((slip) => ({ ...slip, detail: null, place: undefined }));
      box("play-notes").replaceChildren(...showErrors(slips));
    } else {
      this.end(...showErrors(reply.problems));
    }
  }

  private show(match: Match): void {
    const focused = document.activeElement;
    const turns = match.history.map((move) =>
      element("li", "", element("strong", "", NAMES[move.player]), " ", describe(move, move.to)),
    );
    this.position = match.position;
    box("match").hidden = false;
    box("standing").replaceChildren(code(match.position));
    box("verdict").textContent = verdict(match);
    box("verdict").classList.toggle("over", match.over);
    box("play-notes").replaceChildren(...(match.message ? [note(match.message)] : []));
    box("history").replaceChildren(...turns.reverse());
    box("moves").replaceChildren(...this.movesByPart(match));
    box("more").hidden = match.over || match.moves_complete;
    box("result-form").hidden = box("hint").hidden = match.over;
    byId("undo", HTMLButtonElement).disabled = !match.can_undo;
    field("result").value = "";
    // The button that was pressed may be gone, and the keyboard must not fall back to the top.
    const isUsable = focused instanceof HTMLElement && focused.offsetParent !== null;
    if (!isUsable || focused.matches(":disabled")) box("verdict").focus({ preventScroll: true });
  }

  private movesByPart(match: Match): HTMLElement[] {
    const groups = new Map<number, HTMLElement>();
    match.moves.slice(0, MOST_MOVES).forEach((move, i) => {
      const title = match.parts.length > 1 ? [code(match.parts[move.part] ?? "")] : [];
      const group = groups.get(move.part) ?? element("div", "part", ...title);
      const make = (): void => {
        this.say(String(i + 1));
      };
      const className = isSame(move, match.hint) ? "move hinted" : "move";
      group.append(button(describe(move, move.result), make, className));
      groups.set(move.part, group);
    });
    return [...groups.values()];
  }
}
