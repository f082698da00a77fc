// Keeps the work across a reload: in the address, and in the browser's storage. Either may refuse.

const KEY = "grundy-playground";

export interface Saved {
  fragment?: string;
  editor?: unknown;
  theme?: string;
}

export function recall(): Saved {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Saved) };
  } catch {
    return {};
  }
}

export function remember(news: Saved): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...recall(), ...news }));
  } catch {
    // The address still has the game.
  }
}

export function showInAddress(fragment: string): void {
  try {
    history.replaceState(null, "", `#${fragment}`);
  } catch {
    // The storage still has it.
  }
}
