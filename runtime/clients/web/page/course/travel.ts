// The way from a lesson to the other cards and back, where the screen cannot hold them all.
import { box, onClick } from "../frame/dom";

/** For buttons whose purpose is to lead there. Where the cards are side by side, nothing moves. */
export function goTo(id: string): void {
  const card = box(id);
  const { top, bottom } = card.getBoundingClientRect();
  if (top < -1 || bottom > innerHeight + 1) card.scrollIntoView();
  card.tabIndex = -1;
  card.focus({ preventScroll: true });
}

/** A button floats over the page while the course is open but out of sight. */
export function setUpWayBack(): void {
  box("floating").append(box("to-lesson"));
  onClick("to-lesson", () => {
    goTo("course");
  });
  const update = (entries: IntersectionObserverEntry[]): void => {
    const isAbove = (entries.at(-1)?.boundingClientRect.top ?? 0) < 0;
    box("to-lesson").hidden = !isAbove || (entries.at(-1)?.intersectionRatio ?? 0) >= 0.75;
  };
  new IntersectionObserver(update, { threshold: [0, 0.75] }).observe(box("course"));
}
