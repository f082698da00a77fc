// A place for an answer, with the worker that finds it.
import { Lane } from "../engine/lane";
import type { Question, Reply } from "../engine/protocol";
import { blackboard, note } from "./dom";
import { showFieldProblems } from "./problems";

export class AnswerBox {
  private readonly lane = new Lane(() => {
    this.show(note("Stopped."));
  });

  constructor(private readonly holder: HTMLElement) {}

  /** What the box holds fades, until the caller shows something. */
  ask(question: Question): Promise<Reply> {
    this.holder.ariaBusy = "true";
    return this.lane.run(question);
  }

  /** Asks, and shows the library's own text. The editor lists the problems in `markedFile`. */
  async tell(question: Question, markedFile?: string): Promise<Reply> {
    const reply = await this.ask({ format: "text", ...question });
    const text = reply.out ? [blackboard(reply.out)] : [];
    const unmarked = reply.problems.filter(({ place }) => !place || place.file !== markedFile);
    this.show(...text, ...showFieldProblems(unmarked));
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
