// The game that is open in this tab. It is put on the shelf at each change that the user makes,
// and at no other time.
import type { Problem } from "../engine/protocol";
import { box } from "../frame/dom";
import { announce } from "../frame/notice";
import { earlierTexts } from "../rules/editor";
import type { Keeper, Workbench } from "../workbench";
import { writeBookmark } from "./bookmark";
import { digest, toFragment } from "./link";
import { showUnsaved, showWarning } from "./news";
import { isWipedOut, nameOf, renamed, type Setup } from "./setup";
import { belongsAt, type Kept, type Shelf } from "./shelf";

/** Begins the id of an example or a link. Those are never changed: an edit makes a new game. */
const SOURCE = "source/";

export const sourceId = (setup: Setup): string => SOURCE + digest(setup);

function isOnlyRenamed(old: Setup, now: Setup): boolean {
  return toFragment(renamed(old, now.name)) === toFragment(now);
}

export class Work implements Keeper {
  /** Of the game that is open. */
  id = "";
  onStrays: (problems: Problem[]) => void = () => undefined;
  /** What the bench shows, if that is on the shelf. */
  private kept?: Kept;
  /** Whether this tab made that revision. */
  private hasWritten = false;
  /** The copy that was made when the text was last wiped out. */
  private aside?: Kept;
  /** What the bench was last given or seen to hold, as a link. */
  private fragment = "";
  /** A link stays as it was written until its game changes, so a reload repeats its warnings. */
  private address = "";
  private match: unknown;
  private isLoading = false;
  private readonly openListeners: (() => void)[] = [];
  private readonly changeListeners: (() => void)[] = [];

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
  ) {
    bench.keeper = this;
    const follow = (): void => {
      this.follow();
    };
    shelf.watch(follow);
    addEventListener("pageshow", follow); // a page that was put to sleep has heard nothing
  }

  get setup(): Setup {
    return this.bench.setup;
  }

  /** Calls `listener` after each opening, and whenever `id` has changed. */
  onOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  /** Calls `listener` whenever the setup has changed, for whatever reason. */
  onChange(listener: () => void): void {
    this.changeListeners.push(listener);
  }

  /** Opens the game that is kept under `id`, or else `fresh`, whose changes will be kept there. */
  openKept(
    id: string,
    fresh: Setup,
    address?: string,
    match = this.shelf.extra("match", id),
  ): void {
    this.id = id;
    this.kept = this.shelf.get(id);
    this.hasWritten = false;
    this.aside = undefined;
    const setup = this.kept?.setup ?? fresh;
    this.match = match ?? undefined;
    this.noteSetup(setup, this.kept ? undefined : address);
    this.isLoading = true;
    this.bench.load(
      setup,
      this.kept && this.shelf.extra("history", id),
      structuredClone(this.match),
    );
    this.isLoading = false;
    this.showWhetherSaved();
    for (const listener of this.openListeners) listener();
  }

  /** Puts `fresh` in its place. The editor can undo that. */
  resetKept(id: string, fresh: Setup): void {
    const game = this.shelf.get(id);
    if (game) this.keepIfWipedOut(game, this.shelf.change(game, fresh));
    this.openKept(id, fresh);
  }

  onEdit(): void {
    const { setup } = this.bench;
    if (toFragment(setup) === this.fragment) return;
    this.noteSetup(setup);
    this.save();
  }

  save(): void {
    const isLeaving = !belongsAt(this.id, this.bench.setup);
    const isNew = this.id === "" || this.id.startsWith(SOURCE);
    const { kept } = this;
    const before = kept ?? (isNew ? { origin: this.id } : { id: this.id });
    this.kept = this.shelf.change(before, this.bench.setup);
    this.hasWritten = true;
    if (kept && isLeaving) this.leave(kept);
    else if (kept) this.keepIfWipedOut(kept, this.kept);
    this.shelf.setExtra("history", this.kept.id, this.bench.history);
    if (this.kept.id !== this.id) this.moveTo(this.kept.id, isNew || isLeaving);
    this.showWhetherSaved();
  }

  /** A text that was cleared to make way for a game of another name comes back. */
  private leave(game: Kept): void {
    const texts = [game.setup.text, ...earlierTexts(this.bench.history)];
    const text = texts.find((it) => nameOf(it, "") === game.setup.name) ?? game.setup.text;
    if (text === game.setup.text) return;
    this.keepIfWipedOut(game, this.shelf.change(game, { ...game.setup, text }));
  }

  /** The undo history is short, so a text that was wiped out becomes a game until it comes back. */
  private keepIfWipedOut(old: Kept, now: Kept): void {
    const aside = this.aside && this.shelf.get(this.aside.id);
    const isUntouched = aside && aside.revision === this.aside?.revision;
    if (isUntouched && toFragment(aside.setup) === toFragment(now.setup)) this.shelf.remove(aside);
    if (isWipedOut(old.setup.text, now.setup.text) && !this.shelf.twinOf(old.setup)) {
      this.aside = this.shelf.setAside(old);
    }
  }

  /** Not at each key, since browsers limit how often the address may change. */
  onPause(): void {
    const { id, address, match = null } = this;
    writeBookmark({ id, address, match, isUnsaved: this.shelf.isUnsaved(id) });
  }

  onMatch(saved: unknown): void {
    if (this.isLoading || JSON.stringify(saved) === JSON.stringify(this.match)) return;
    this.match = structuredClone(saved);
    this.keepMatch();
  }

  private keepMatch(): void {
    this.shelf.setExtra("match", this.id, this.match);
    this.onPause();
  }

  private noteSetup(setup: Setup, address?: string): void {
    this.fragment = toFragment(setup);
    this.address = address ?? this.fragment;
    for (const listener of this.changeListeners) listener();
  }

  private moveTo(id: string, isNew: boolean): void {
    this.id = id;
    this.keepMatch();
    for (const listener of this.openListeners) listener();
    if (isNew) return;
    const hint = "both are in My games";
    announce(
      showWarning("this game was changed in another tab, so this tab has a copy of its own", hint),
    );
  }

  private showWhetherSaved(): void {
    const isUnsaved = this.shelf.isUnsaved(this.id);
    const shown = box("unsaved");
    if (isUnsaved !== shown.hasChildNodes())
      shown.replaceChildren(...(isUnsaved ? [showUnsaved()] : []));
    if (isUnsaved) this.onPause();
  }

  /** A tab that only looks at a game follows it. One that has worked on it keeps its own version. */
  private follow(): void {
    const { kept } = this;
    const game = this.shelf.get(this.id);
    this.showWhetherSaved();
    if (!game || game.revision === kept?.revision) return;
    if (kept && this.hasWritten && !isOnlyRenamed(kept.setup, game.setup)) {
      this.kept = this.shelf.twinOf(kept.setup) ?? this.shelf.setAside(kept);
      this.shelf.setExtra("history", this.kept.id, this.bench.history);
      this.moveTo(this.kept.id, false);
      return;
    }
    this.kept = game;
    this.noteSetup(game.setup);
    this.bench.follow(game.setup, this.shelf.extra("history", this.id));
  }
}
