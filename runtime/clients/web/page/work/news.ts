// What the page says about opening and keeping games.
import { showProblem } from "../frame/problems";

export const ASK_AGAIN = "ask for the link again, and copy all of it";

export function showError(message: string, hint: string): HTMLElement {
  return showProblem({ severity: "error", message, hint, detail: null });
}

export function showWarning(message: string, hint: string | null = null): HTMLElement {
  return showProblem({ severity: "warning", message, hint, detail: null });
}

export function showCut(): HTMLElement {
  return showError("the link is cut short, so the game is not whole", ASK_AGAIN);
}

export function showUnsaved(): HTMLElement {
  const message = "this game is not saved, since the browser's storage is full or switched off";
  return showError(message, "press Download to keep it; deleting some of My games may make room");
}
