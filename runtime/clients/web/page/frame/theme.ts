// Light or dark.
import { recall, remember } from "../work/storage";
import { box, onClick } from "./dom";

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
