// Guessing a law and proving it. Either can take many seconds, so each waits to be asked for.
import type { Bench, Compiled, Panel } from "../panel";
import { Guesser } from "./guess";
import { Prover } from "./prove";

export class LawPanel implements Panel {
  private readonly guesser: Guesser;
  private readonly prover: Prover;

  constructor(bench: Bench) {
    this.guesser = new Guesser(bench);
    this.prover = new Prover(bench);
  }

  restart(): void {
    this.guesser.clear();
    this.prover.restart();
  }

  /** An old law or proof beside new rules would be a wrong one. */
  drop(): void {
    this.guesser.clear();
    this.prover.clear();
  }

  update({ outline }: Compiled): Promise<void> {
    this.prover.offerParams(outline.params);
    return Promise.resolve();
  }
}
