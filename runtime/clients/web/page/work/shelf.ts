// The user's games. Each has a key of its own, and so have its undo history and its match, which
// are given up when the storage has no room for a text.
import { toFragment } from "./link";
import { newSetup, type Setup } from "./setup";
import {
  EXTRAS,
  fetchData,
  insistOnStoring,
  namesIn,
  removeData,
  sizeOf,
  storeData,
  watchData,
  type Data,
} from "./storage";

type Extra = (typeof EXTRAS)[number];

export interface Kept {
  id: string;
  setup: Setup;
  /** Names this state of it. */
  revision: string;
  /** In milliseconds since 1970. */
  changed: number;
  /** The id of the example or the link that it began as. */
  origin?: string;
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** The place of an exercise ends in its name, and takes no game of another name. */
export function belongsAt(id: string, { name }: Setup): boolean {
  return !id.startsWith("course/") || id.endsWith(`/${name}`);
}

function isParam(pair: unknown): boolean {
  return Array.isArray(pair) && pair.length === 2 && pair.every((it) => typeof it === "string");
}

function keptOf(id: string, data: Data | undefined): Kept | undefined {
  const { params, ...setup } = { ...(data?.setup as Data | undefined) } as Data;
  const isWhole =
    typeof data?.revision === "string" &&
    !isNaN(new Date(data.changed as number).getTime()) &&
    Array.isArray(params) &&
    params.every(isParam) &&
    Object.entries(newSetup("", "")).every(
      ([key, usual]) => key === "params" || typeof setup[key] === typeof usual,
    );
  return isWhole
    ? ({ ...data, id, setup: { ...setup, params: new Map(params) } } as Kept)
    : undefined;
}

function store({ id, setup, ...rest }: Kept): boolean {
  return insistOnStoring(`game/${id}`, { ...rest, setup: { ...setup, params: [...setup.params] } });
}

export class Shelf {
  /** What the browser refused to keep lasts as long as the page. Each replaces the revision `over`. */
  private readonly unsaved = new Map<string, { game: Kept; over?: string }>();
  private readonly listeners: (() => void)[] = [];

  constructor() {
    watchData("game/", () => {
      this.tell();
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size > 0) event.preventDefault();
    });
  }

  /** Hears of every change to a game, made in any tab. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  get(id: string): Kept | undefined {
    return this.unsaved.get(id)?.game ?? this.stored(id);
  }

  /** The latest first. */
  all(): Kept[] {
    const ids = new Set([...namesIn("game/"), ...this.unsaved.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.changed - a.changed);
  }

  /** How many are damaged, or of a newer version. */
  get unreadable(): number {
    return namesIn("game/").filter((id) => !this.stored(id)).length;
  }

  isUnsaved(id: string): boolean {
    return this.unsaved.has(id);
  }

  /**
   * Puts a game in place of its revision `seen`. Anything else that is there is somebody's work,
   * so then the game is put beside it, under a new id.
   */
  put(game: Kept, seen?: string): Kept {
    const waiting = this.unsaved.get(game.id);
    const over = waiting && waiting.game.revision === seen ? waiting.over : seen;
    const isFree =
      sizeOf(`game/${game.id}`) === 0 || (over && this.stored(game.id)?.revision === over);
    const placed = isFree ? game : { ...game, id: newId() };
    this.unsaved.delete(game.id);
    if (!store(placed)) this.unsaved.set(placed.id, { game: placed, over });
    queueMicrotask(() => {
      this.tell();
    });
    return placed;
  }

  /** Puts a new state of a game, or a new game. */
  change(game: Partial<Kept>, setup: Setup): Kept {
    const { revision, origin } = game;
    const id = game.id !== undefined && belongsAt(game.id, setup) ? game.id : newId();
    return this.put({ id, setup, revision: newId(), changed: Date.now(), origin }, revision);
  }

  twinOf(setup: Setup): Kept | undefined {
    const fragment = toFragment(setup);
    return this.all().find((game) => toFragment(game.setup) === fragment);
  }

  /** Makes a game of its own of a state that has been overwritten. */
  setAside(game: Omit<Kept, "id" | "revision">): Kept {
    return this.put({ ...game, id: newId(), revision: newId() });
  }

  /** Returns what undoes it. */
  remove(game: Kept): () => void {
    const extras = EXTRAS.map((extra) => [extra, this.extra(extra, game.id)] as const);
    for (const folder of ["game", ...EXTRAS]) removeData(`${folder}/${game.id}`);
    this.unsaved.delete(game.id);
    for (const { game: waiting } of [...this.unsaved.values()]) this.put(waiting, waiting.revision);
    this.tell();
    return () => {
      const { id } = this.put(game);
      for (const [extra, value] of extras) this.setExtra(extra, id, value);
    };
  }

  extra(extra: Extra, id: string): unknown {
    return fetchData(`${extra}/${id}`)?.value;
  }

  setExtra(extra: Extra, id: string, value: unknown): void {
    const name = `${extra}/${id}`;
    if (value === undefined || !storeData(name, { value })) removeData(name);
  }

  private stored(id: string): Kept | undefined {
    return keptOf(id, fetchData(`game/${id}`));
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
