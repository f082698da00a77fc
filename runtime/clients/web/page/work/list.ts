// The list of the user's games. While it is open no row moves: a new game goes at the end, and a
// deleted one leaves its row behind.
import { box, button, byId, element, note, onClick, shorten } from "../frame/dom";
import { downloadGame } from "./files";
import type { Opener } from "./opening";
import { fileName, renamed, type Setup } from "./setup";
import type { Kept, Shelf } from "./shelf";
import type { Work } from "./work";

const LONGEST_GLIMPSE = 80;
const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

function choicesOf({ params, misere, outcomes, query, bound, isCut }: Setup): string {
  const choices = [
    isCut && "cut short",
    ...[...params].map(([name, value]) => `${name} = ${value}`),
    misere && "misère",
    outcomes && "P / N",
    query || (bound && `up to ${bound}`),
  ];
  return choices.filter(Boolean).join(", ");
}

/** Many games have one name, and begin with the same comment. */
function glimpseOf({ text }: Setup): string {
  return shorten(
    text
      .replace(/^\s*#.*/gm, "")
      .replace(/\s+/g, " ")
      .trim(),
    LONGEST_GLIMPSE,
  );
}

interface Row {
  item: HTMLElement;
  game: Kept;
  /** What it was drawn from. It is drawn again only when that changes, so it keeps the focus. */
  state?: string;
  undoDelete?: () => void;
}

export class GameList {
  private readonly dialog = byId("games", HTMLDialogElement);
  private rows = new Map<string, Row>();

  constructor(
    private readonly work: Work,
    private readonly shelf: Shelf,
    private readonly opener: Opener,
  ) {}

  setUp(): void {
    onClick("games-button", () => {
      this.show();
    });
    onClick("games-close", () => {
      this.dialog.close();
    });
    onClick("games-new", () => {
      this.dialog.close();
      this.opener.openNew();
    });
    this.shelf.watch(() => {
      if (this.dialog.open) this.update();
    });
  }

  /** What was deleted can be brought back until the page is left. */
  private show(): void {
    const deleted = [...this.rows].filter(([id, row]) => row.undoDelete && !this.shelf.get(id));
    this.rows = new Map();
    box("games-list").replaceChildren();
    this.update();
    for (const [id, row] of deleted) {
      this.rows.set(id, row);
      box("games-list").append(row.item);
    }
    this.dialog.showModal();
  }

  private update(): void {
    for (const game of this.shelf.all()) {
      const row = this.rows.get(game.id) ?? { item: element("li"), game };
      if (!row.item.isConnected) box("games-list").append(row.item);
      this.rows.set(game.id, Object.assign(row, { game, undoDelete: undefined }));
    }
    for (const row of this.rows.values()) this.draw(row);
    const { unreadable } = this.shelf;
    box("games-unreadable").textContent = unreadable
      ? `${unreadable} more cannot be read by this playground, and will be left untouched.`
      : "";
  }

  private draw(row: Row): void {
    const { id, revision } = row.game;
    const isDeleted = !this.shelf.get(id);
    const state = [revision, isDeleted, this.shelf.isUnsaved(id), this.work.id === id].join();
    if (state === row.state) return;
    row.state = state;
    const hadFocus = row.item.contains(document.activeElement);
    row.item.replaceChildren(...(isDeleted ? this.deleted(row) : this.present(row)));
    if (hadFocus) row.item.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Another tab may have deleted it. */
  private deleted(row: Row): Node[] {
    const undo = (): void => {
      (row.undoDelete ?? (() => this.shelf.put(row.game)))();
    };
    return [note(`${fileName(row.game.setup)} is deleted.`), this.action("Undo", row.game, undo)];
  }

  private present(row: Row): Node[] {
    const { game } = row;
    const when = this.shelf.isUnsaved(game.id)
      ? "Not saved: download it"
      : WHEN.format(game.changed);
    const open = button(
      "",
      () => {
        this.dialog.close();
        if (game.id !== this.work.id) this.opener.openGame(game);
      },
      "game",
    );
    open.append(
      element(
        "span",
        "",
        element("strong", "", fileName(game.setup)),
        " ",
        element("span", "note", when),
      ),
      element("span", "note", choicesOf(game.setup)),
      element("code", "note", glimpseOf(game.setup)),
    );
    open.title = choicesOf(game.setup);
    open.ariaCurrent = String(game.id === this.work.id);
    return [
      open,
      this.action("Rename", game, () => {
        this.rename(row);
      }),
      this.action("Download", game, () => {
        downloadGame(game.setup);
      }),
      this.action("Delete", game, () => {
        row.undoDelete = this.shelf.remove(game);
        if (game.id === this.work.id) this.opener.openNew();
      }),
    ];
  }

  private action(label: string, game: Kept, act: () => void): HTMLElement {
    return Object.assign(button(label, act), { ariaLabel: `${label} ${fileName(game.setup)}` });
  }

  private rename(row: Row): void {
    const { game } = row;
    const input = Object.assign(element("input"), {
      value: game.setup.name,
      ariaLabel: "New name",
    });
    const finish = (isWanted: boolean): void => {
      const name = input.value.trim();
      if (isWanted && name) this.shelf.change(game, renamed(game.setup, name));
      row.state = undefined;
      this.update();
    };
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault(); // or Escape would close the list
      finish(event.key === "Enter");
    });
    const choice = (label: string, isWanted: boolean): Node =>
      button(label, () => {
        finish(isWanted);
      });
    row.item.replaceChildren(input, choice("Save", true), choice("Cancel", false));
    input.focus({ preventScroll: true });
    input.select();
  }
}
