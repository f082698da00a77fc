// What the workbench and its panels know of one another.
import type { Outline } from "./engine/answers";
import type { Problem } from "./engine/protocol";
import type { Setup } from "./work/setup";

/** A game that has no mistake in its text or its params. */
export interface Compiled {
  setup: Setup;
  outline: Outline;
  /** A position of about this size, for someone who has named none. It waits for the table. */
  sample(size: number): Promise<string>;
}

/** A position, with the very rules and params under which it was shown. */
export interface Subject {
  position: string;
  setup: Setup;
}

/** What a panel may ask of the page. */
export interface Bench {
  /** The game as it stands, once the latest edit has been compiled; undefined at a mistake. */
  settled(): Promise<Compiled | undefined>;
  explain(subject: Subject): void;
  /** Marks in the editor those problems that lie in its text, if that is still the setup's. */
  mark(setup: Setup, problems: Problem[]): void;
  /** Changes the text, in one step that can be undone. */
  rewrite(text: string): void;
  /** Fills in the params' fields, as if these alone had been typed, in this order. */
  setParams(params: [name: string, typed: string][]): void;
}

export interface Panel {
  /** Another game has been opened, so whatever was typed for the last one means nothing. */
  restart(): void;
  /** The rules or the fields have changed, so what it shows and what it is doing are stale. */
  drop(): void;
  /** Called once for each game, as soon as the panel is in sight. */
  update(game: Compiled): Promise<void>;
}
