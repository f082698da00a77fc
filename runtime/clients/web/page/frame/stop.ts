// The Stop button.
import { Lane } from "../engine/lane";
import { box, byId, note, onClick } from "./dom";

/** Work shorter than this would only make the page flicker. */
const NOTICEABLE_MS = 300;

/** In place of work that starts by itself, and so has no button of its own. */
export const stoppedNote = (): HTMLElement =>
  note("Stopped. Change something, or press Run, to go on.");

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
