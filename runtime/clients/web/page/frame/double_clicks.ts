// The second click of a double click is aimed at what the first one hit. If something else has
// come under the pointer since, nobody meant to press that.

const CONTROLS = "button, a, input, select, summary, label, [data-touch]";

export function guardDoubleClicks(): void {
  let aimedAt: Element | null = null;
  const guard = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (event.detail <= 1) {
      aimedAt = control;
    } else if (control && control !== aimedAt && !control.matches("label, label *")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}
