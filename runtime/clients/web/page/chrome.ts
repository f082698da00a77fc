// The page's furniture: tabs, the theme, and the Stop button.
import { box, byId, onClick } from "./dom";
import { Lane } from "./lane";
import { recall, remember } from "./storage";

/** Work shorter than this would only make the page flicker. */
const NOTICEABLE_MS = 300;

export function setUpTabs(onShow: () => void): void {
  const tabs = [...box("tabs").querySelectorAll("button")];
  const choose = (chosen: HTMLElement): void => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      box(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
    box("range").hidden = !box("play").hidden;
    onShow();
  };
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

/** It follows the system until the user chooses. */
export function setUpTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (theme = system.matches ? "dark" : "light"): void => {
    root.dataset.theme = theme;
    box("theme").textContent = theme === "dark" ? "Light" : "Dark";
  };
  apply(recall().theme);
  system.addEventListener("change", () => {
    apply(recall().theme);
  });
  onClick("theme", () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    apply(theme);
    remember({ theme });
  });
}

/** Stop floats over the page while there is work, so it is in sight wherever that began. */
export function setUpStop(): void {
  const stop = byId("stop", HTMLButtonElement);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const settle = (): void => {
    if (Lane.isAnyBusy) return;
    clearTimeout(timer);
    timer = undefined;
    if (document.activeElement === stop) box("run").focus({ preventScroll: true });
    box("working").hidden = true;
  };
  Lane.onActivity = () => {
    timer ??= setTimeout(() => (box("working").hidden = !Lane.isAnyBusy), NOTICEABLE_MS);
    setTimeout(settle); // one job often leads straight to the next
  };
  onClick("stop", () => {
    Lane.stopAll();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !box("working").hidden) Lane.stopAll();
  });
}
