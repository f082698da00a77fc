// Which of the user's games is open.
import type { Workbench } from "../workbench";
import { Remembered } from "./remembered";
import { fromFragment, toFragment, type Setup } from "./setup";

const kept = (id: string): Remembered<string> =>
  new Remembered(`game/${id}`, (value) => typeof value === "string");

export class Work {
  /** Of the game that is open. */
  id = "";
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly bench: Workbench) {}

  /** Opens the game that is kept under `id`, or else `fresh`, whose changes will be kept there. */
  openKept(id: string, fresh: Setup): void {
    this.leave();
    this.bench.load(fromFragment(kept(id).value ?? "")?.setup ?? fresh);
    this.id = id;
    for (const listener of this.listeners) listener();
  }

  /** Puts `fresh` in its place. The editor can undo that. */
  resetKept(id: string, fresh: Setup): void {
    this.openKept(id, fresh);
    this.bench.load(fresh);
  }

  /** Calls `listener` whenever `id` has changed. */
  onOpen(listener: () => void): void {
    this.listeners.push(listener);
  }

  leave(): void {
    if (this.id) kept(this.id).value = toFragment(this.bench.setup);
    this.id = "";
    for (const listener of this.listeners) listener();
  }
}
