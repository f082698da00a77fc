// Where the explanation is out of sight, as on a phone, its verdict floats over the page, with a way
// to the rest. The page itself stays where it is.
import { box, onClick } from "../frame/dom";

/** The share of the explanation's card that must show for it to be noticed. */
const IN_SIGHT = 0.4;

export class Peek {
  private isInSight = true;
  private pointerY = Infinity;

  constructor() {
    const watch = (entries: IntersectionObserverEntry[]): void => {
      this.isInSight = (entries.at(-1)?.intersectionRatio ?? 1) >= IN_SIGHT;
      if (this.isInSight) this.hide();
    };
    new IntersectionObserver(watch, { threshold: IN_SIGHT }).observe(box("explain-card"));
    const onPointer = (event: PointerEvent): void => {
      this.pointerY = event.clientY;
      this.giveWay(event);
    };
    const onKey = (event: KeyboardEvent): void => {
      if (!["Tab", "Shift"].includes(event.key)) this.giveWay(event); // those lead to its buttons
    };
    addEventListener("pointerdown", onPointer, { capture: true });
    addEventListener("keydown", onKey, { capture: true });
    onClick("peek-close", () => {
      this.hide();
    });
    onClick("peek-read", () => {
      this.hide();
      box("explain-card").scrollIntoView({ block: "end" });
      box("explanation").focus({ preventScroll: true });
    });
  }

  /** It keeps to the end of the screen that is away from the pointer. */
  show(verdict: string): void {
    box("peek-verdict").textContent = verdict;
    box("peek").classList.toggle("low", this.pointerY < innerHeight * 0.3);
    box("peek").hidden = this.isInSight;
  }

  /** Changes the words of one that is still shown. */
  reword(verdict: string): void {
    box("peek-verdict").textContent = verdict;
  }

  hide(): void {
    box("peek").hidden = true;
  }

  /** It goes when the user turns to something else. */
  private giveWay(event: Event): void {
    if (!event.composedPath().includes(box("peek"))) this.hide();
  }
}
