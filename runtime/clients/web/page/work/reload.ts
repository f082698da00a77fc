// What one tab keeps for a reload, and for no other arrival.
import type { Data } from "./storage";

const VERSION = 1;

export function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload";
}

const keyOf = (name: string): string => `grundy-playground/shown/${name}`;

/** To be asked once, as the page starts. The value may be damaged. */
export function beforeReload(name: string): unknown {
  try {
    if (!wasReloaded()) sessionStorage.removeItem(keyOf(name));
    const data = JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "") as Data;
    return data.v === VERSION ? data.value : undefined;
  } catch {
    return undefined;
  }
}

export function keepForReload(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify({ v: VERSION, value }));
  } catch {
    // Then a reload shows what a first visit does.
  }
}
