// What one tab keeps for a reload, and for no other arrival.
import { fetchData, removeData, storeData } from "./storage";

export function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload";
}

/** To be asked once, as the page starts. The value may be damaged. */
export function beforeReload(name: string): unknown {
  if (!wasReloaded()) removeData(`shown/${name}`, "sessionStorage");
  return fetchData(`shown/${name}`, "sessionStorage")?.value;
}

/** If it is refused, a reload shows what a first visit does. */
export function keepForReload(name: string, value: unknown): void {
  storeData(`shown/${name}`, { value }, "sessionStorage");
}
