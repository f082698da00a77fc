// Turns the wheel, drags and pinches into zooms and pans, and tells them from clicks.

type Point = [x: number, y: number];

/** A press that strays less than this is a click. */
const SLACK_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 200;
const PIXELS_PER_LINE = 30;

export interface Gestured {
  zoom(factor: number, at: Point): void;
  pan(right: number, down: number): void;
  /** With no place, the pointer has left. */
  hover(at?: Point): void;
  click(at: Point): void;
}

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function followGestures(area: HTMLElement, target: Gestured): void {
  const pressed = new Map<number, Point>();
  let isDrag = false;
  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = area.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const drag = (id: number, old: Point, now: Point): void => {
    pressed.set(id, now);
    const other = [...pressed].find(([key]) => key !== id)?.[1];
    // Scaling about the finger that rests keeps both fingers on what they touched.
    const factor = other ? distance(now, other) / distance(old, other) : 1;
    if (other && factor > 0 && factor < Infinity) target.zoom(factor, other);
    if (!other) target.pan(now[0] - old[0], now[1] - old[1]);
  };

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, placeOf(event));
    isDrag = pressed.size > 1;
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    const [old, now] = [pressed.get(event.pointerId), placeOf(event)];
    if (!old) target.hover(now);
    else if ((isDrag ||= distance(old, now) > SLACK_PIXELS)) drag(event.pointerId, old, now);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    area.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  area.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") target.hover();
  });
  area.addEventListener("click", (event) => {
    if (!isDrag) target.click(placeOf(event));
  });
  const turn = (event: WheelEvent): void => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    // A pinch on a touchpad comes as small turns with Ctrl.
    const turned = (event.deltaY * unit * (event.ctrlKey ? 4 : 1)) / WHEEL_PIXELS_TO_DOUBLE;
    target.zoom(2 ** -Math.max(-1, Math.min(turned, 1)), placeOf(event));
    target.pan(-event.deltaX * unit, 0);
  };
  area.addEventListener("wheel", turn, { passive: false });
}
