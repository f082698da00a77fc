// The first playground kept one game, under one key that all its tabs shared. That key is read but
// never written, since such a tab may still be open.
import { earlierTexts } from "../rules/editor";
import { digest, fromFragment } from "./link";
import { Remembered } from "./remembered";
import { isWipedOut, newSetup } from "./setup";
import type { Shelf } from "./shelf";

const KEY = "grundy-playground";

interface Slot {
  fragment?: string;
  editor?: unknown;
  theme?: string;
}

export function releasedSlot(): Slot {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Slot) };
  } catch {
    return {};
  }
}

/**
 * Puts its game on the shelf at once. Then come the games that it replaced, which are only in its
 * undo history, unless they are among `exampleTexts`. What the user deletes does not come back.
 */
export async function adoptReleased(
  shelf: Shelf,
  exampleTexts: () => Promise<string[]>,
): Promise<void> {
  const { fragment, editor } = releasedSlot();
  const { setup } = fromFragment(String(fragment));
  const adopted = new Remembered("adopted", (value) => typeof value === "string");
  if (!setup || adopted.value === digest(setup)) return;
  const { id, changed } = shelf.twinOf(setup) ?? shelf.change({}, setup);
  shelf.setExtra("history", id, shelf.extra("history", id) ?? editor);
  const known = new Set([...(await exampleTexts()), ...shelf.all().map((game) => game.setup.text)]);
  const texts = [setup.text, ...earlierTexts(editor)];
  texts.forEach((text, i) => {
    if (known.has(text) || !isWipedOut(text, texts[i - 1] ?? text)) return;
    known.add(text);
    shelf.setAside({ setup: newSetup("recovered", text), changed: changed - i });
  });
  if (!shelf.all().some((game) => shelf.isUnsaved(game.id))) adopted.value = digest(setup);
}
