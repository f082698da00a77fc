// What a tab keeps with each entry of its history, for a reload, Back and Forward. After a quick
// reload Chromium has an older address and no state, so the session has a copy of the latest.
import { fetchData, removeData, storeData, VERSION } from "./storage";

const NAME = "bookmark";

export interface Bookmark {
  id: string;
  /** What follows the `#`. */
  address: string;
  /** Two tabs may play one game, each with its own match. */
  match: unknown;
  /** Then the address is newer than the shelf. */
  isUnsaved: boolean;
}

type State = (Bookmark & { v: number }) | null;

/** On any other arrival, the session's copy is of another entry. */
export function readBookmark(isReload: boolean): Bookmark | undefined {
  if (!isReload) removeData(NAME, "sessionStorage");
  const state = (fetchData(NAME, "sessionStorage") ?? history.state) as State;
  return state?.v === VERSION ? state : undefined;
}

export function writeBookmark(bookmark: Bookmark): void {
  const state: State = { ...bookmark, v: VERSION };
  removeData(NAME, "sessionStorage"); // it must not outlast a write that fails
  storeData(NAME, bookmark, "sessionStorage");
  try {
    history.replaceState(state, ""); // first, since the address may be too long
    history.replaceState(state, "", `#${bookmark.address}`);
  } catch {
    // Browsers limit how often it may change.
  }
}
