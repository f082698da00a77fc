// Small things that outlive the page. Each has a key of its own, so that tabs which change
// different ones cannot undo each other.

const PREFIX = "grundy-playground/value/";
const VERSION = 1;

export class Remembered<T> {
  private readonly key: string;
  /** What the browser refused to keep lasts as long as the page. */
  private unkept?: T;

  /** What is stored may be damaged, so `isValid` looks at it. */
  constructor(
    name: string,
    private readonly isValid: (value: unknown) => value is T,
  ) {
    this.key = PREFIX + name;
  }

  get value(): T | undefined {
    if (this.unkept !== undefined) return this.unkept;
    try {
      const { v, value } = JSON.parse(localStorage.getItem(this.key) ?? "") as Record<
        string,
        unknown
      >;
      return v === VERSION && this.isValid(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  set value(value: T) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ v: VERSION, value }));
      this.unkept = undefined;
    } catch {
      this.unkept = value;
    }
  }

  /** Calls `listener` when another tab changes it. */
  watch(listener: () => void): void {
    addEventListener("storage", ({ key }) => {
      if (key === null || key === this.key) listener();
    });
  }
}
