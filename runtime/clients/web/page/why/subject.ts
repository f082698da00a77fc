// What is being explained, for the panels that mark it.
import type { Subject } from "../panel";

type Listener = (subject: Subject) => void;

const listeners: Listener[] = [];

/** The subject is the very object that was given to `Bench.explain`, if one was. */
export function onExplained(listener: Listener): void {
  listeners.push(listener);
}

export function noteExplained(subject: Subject): void {
  for (const listener of listeners) listener(subject);
}
