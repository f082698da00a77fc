// The tabs of the views. The one that is chosen is `data-view` of their card, for the styles.
import { beforeReload, keepForReload } from "../work/reload";
import { box, field } from "./dom";

const allTabs = (): HTMLElement[] => [...box("tabs").querySelectorAll("button")];
const viewOf = (tab: HTMLElement): string => tab.getAttribute("aria-controls") ?? "";

export function chosenView(): string {
  return box("values-card").dataset.view ?? "";
}

export function showView(view: string): void {
  allTabs()
    .find((tab) => viewOf(tab) === view)
    ?.click();
}

/** For a view whose form asks for a position, in a field with the id VIEW-position. */
export function showPosition(view: string, position: string): void {
  showView(view);
  const input = field(`${view}-position`);
  input.value = position;
  input.form?.requestSubmit();
}

export function setUpTabs(onShow: () => void): void {
  const tabs = allTabs();
  const choose = (chosen: HTMLElement): void => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      box(viewOf(tab)).hidden = tab !== chosen;
    }
    box("values-card").dataset.view = viewOf(chosen);
    keepForReload("view", viewOf(chosen));
    onShow();
  };
  const view = beforeReload("view");
  const kept = tabs.find((tab) => viewOf(tab) === view);
  if (kept) choose(kept);
  tabs.forEach((tab, i) => {
    tab.addEventListener("click", () => {
      choose(tab);
    });
    tab.addEventListener("keydown", ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      const next = tabs.at((i + step) % tabs.length);
      if (step === 0 || !next) return;
      next.focus();
      choose(next);
    });
  });
}
