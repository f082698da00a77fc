// Small things that outlive the page. Each has a key of its own, so that tabs which change
// different ones cannot undo each other.
import { fetchData, insistOnStoring, watchData } from "./storage";

export class Remembered<T> {
  private readonly name: string;
  /** What the browser refused to keep lasts as long as the page. */
  private unkept?: T;

  /** What is stored may be damaged, so `isValid` looks at it. */
  constructor(
    name: string,
    private readonly isValid: (value: unknown) => value is T,
  ) {
    this.name = `value/${name}`;
  }

  get value(): T | undefined {
    const value = this.unkept ?? fetchData(this.name)?.value;
    return this.isValid(value) ? value : undefined;
  }

  set value(value: T) {
    this.unkept = insistOnStoring(this.name, { value }) ? undefined : value;
  }

  /** Calls `listener` when another tab changes it. */
  watch(listener: () => void): void {
    watchData(this.name, listener);
  }
}
