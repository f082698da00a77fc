// The second click of a double click is aimed at what was there at the first. If something else has
// come under the pointer since, nobody meant to press that. A quick tap on a neighbour also counts
// as a second click, and is meant.

const CONTROLS = "button, a, input, select, summary, label, [data-touch]";

const holds = (box: DOMRect, { clientX: x, clientY: y }: MouseEvent): boolean =>
  x >= box.left && x < box.right && y >= box.top && y < box.bottom;

/** A picture's spot may have been drawn again. */
const identity = (control: Element): Element | string =>
  control.getAttribute("data-touch") ?? control;

/** Where the controls were at a click. */
class Scene {
  private readonly places = Array.from(document.querySelectorAll(CONTROLS), (control) => ({
    control,
    box: control.getBoundingClientRect(),
  }));

  constructor(private readonly hit: Element | null) {}

  offered(control: Element, click: MouseEvent): boolean {
    return control === this.hit || (this.hadInPlace(control) && !this.hasUncovered(click));
  }

  private hadInPlace(control: Element): boolean {
    const { x, y } = control.getBoundingClientRect();
    return this.places.some(
      (old) =>
        identity(old.control) === identity(control) && Math.hypot(old.box.x - x, old.box.y - y) < 1,
    );
  }

  /** What lay beneath the control that was hit has not moved either. */
  private hasUncovered(click: MouseEvent): boolean {
    const old = this.places.find(({ control }) => control === this.hit);
    return !!old && holds(old.box, click) && !holds(old.control.getBoundingClientRect(), click);
  }
}

export function guardDoubleClicks(): void {
  let before: Scene | undefined;
  const guard = (event: MouseEvent): void => {
    if (event.detail === 0) return; // of a key, or of the page itself
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    const isGuarded = event.detail > 1 && control && !control.matches("label, label *");
    if (isGuarded && before && !before.offered(control, event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail === 1 || isGuarded) {
      before = new Scene(control);
    }
  };
  addEventListener("click", guard, { capture: true });
}
