// A place for the text that a command prints: an explanation, or the marks of `check`.
import { blackboard, note } from "./dom";
import { Lane } from "./lane";
import { showErrors } from "./problems";
import type { Command, Reply } from "./protocol";

export class Board {
  private readonly lane = new Lane(() => {
    this.show(note("Stopped."));
  });

  constructor(private readonly holder: HTMLElement) {}

  async run(command: Command, ...preface: Node[]): Promise<Reply> {
    this.holder.ariaBusy = "true";
    const reply = await this.lane.run(command);
    this.show(...preface, ...(reply.out ? [blackboard(reply.out)] : []), ...showErrors(reply.problems));
    return reply;
  }

  /** What it shows is out of date. */
  drop(): void {
    this.lane.drop();
    this.holder.ariaBusy = "true";
  }

  show(...content: Node[]): void {
    this.lane.drop();
    this.holder.ariaBusy = null;
    this.holder.replaceChildren(...content);
  }
}
