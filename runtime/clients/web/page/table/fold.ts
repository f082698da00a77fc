// How many columns a sequence has. With a multiple of its period, each column comes to repeat.
import { box, field } from "../frame/dom";

const USUAL_COLUMNS = 10;
const WIDEST_FOLD = 40;

const canFold = (period: number): boolean => period > 1 && period <= WIDEST_FOLD;

export class Fold {
  columns = USUAL_COLUMNS;
  private period = 0;
  private isWanted = true;

  constructor(redraw: () => void) {
    field("fold").addEventListener("change", () => {
      this.isWanted = field("fold").checked;
      this.restart(this.period, true);
      redraw();
    });
  }

  /** For a new table, with the period that came with it, or 0. */
  restart(period: number, isSequence: boolean): void {
    const step = this.isWanted && canFold(period) ? period : 1;
    this.columns = Math.ceil(USUAL_COLUMNS / step) * step;
    box("fold-choice").hidden = !isSequence;
    this.offer(period);
  }

  /** A period that is found later is only offered, since the cells must not move by themselves. */
  offer(period: number): void {
    this.period = period;
    box("fold-choice").classList.toggle("absent", !canFold(period));
    field("fold").checked = this.isWanted && this.columns % period === 0;
  }
}
