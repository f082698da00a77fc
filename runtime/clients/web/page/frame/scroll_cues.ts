// What scrolls shows that it does. A phone hides its scroll bars, so each box of the class
// `scrolls` is told, in `data-more`, the sides on which it has more; the styles shade those.

const SCROLLERS = ".scrolls, .cm-scroller";
const FOCUSABLE = "button:enabled, input, select, a[href], [tabindex='0']";

function sidesWithMore(box: HTMLElement): string[] {
  const hidden = {
    left: box.scrollLeft,
    right: box.scrollWidth - box.clientWidth - box.scrollLeft,
    top: box.scrollTop,
    bottom: box.scrollHeight - box.clientHeight - box.scrollTop,
  };
  return Object.entries(hidden).flatMap(([side, pixels]) => (pixels > 2 ? [side] : []));
}

function updateCues(): void {
  for (const box of document.querySelectorAll<HTMLElement>(SCROLLERS)) {
    const more = sidesWithMore(box).join(" ");
    if (box.dataset.more !== more) box.dataset.more = more;
    // The keyboard scrolls only a box that it can enter.
    if (more && !box.querySelector(FOCUSABLE)) box.tabIndex = 0;
  }
}

export function setUpScrollCues(): void {
  let isDue = false;
  const soon = (): void => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      updateCues();
    });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(soon).observe(document.body, changes);
  addEventListener("scroll", soon, { capture: true, passive: true });
  addEventListener("resize", soon);
}
