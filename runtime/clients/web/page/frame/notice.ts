// News about the page as a whole. It floats, so that it pushes nothing aside.
import { box, button, element, type Content } from "./dom";

export function closeNotice(): void {
  const hadFocus = box("notice").contains(document.activeElement);
  box("notice").replaceChildren();
  if (hadFocus) box("run").focus({ preventScroll: true });
}

export function announce(...content: Content[]): void {
  box("notice").replaceChildren(
    element("div", "scrolls", ...content, button("Close", closeNotice)),
  );
}
