// Light or dark.
import { releasedSlot } from "../work/released";
import { Remembered } from "../work/remembered";
import { box, onClick } from "./dom";

/** It follows the system until the user chooses. */
export function setUpTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = new Remembered("theme", (value) => value === "dark" || value === "light");
  const apply = (): void => {
    const theme = chosen.value ?? releasedSlot().theme ?? (system.matches ? "dark" : "light");
    root.dataset.theme = theme;
    box("theme").textContent = theme === "dark" ? "Light" : "Dark";
  };
  apply();
  system.addEventListener("change", apply);
  chosen.watch(apply);
  onClick("theme", () => {
    chosen.value = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
  });
}
