// The browser's storage, which may be full, switched off or damaged. All that it holds is JSON
// with a version, under a key of its own.

const PREFIX = "grundy-playground/";
export const VERSION = 1;
/** What lies in these folders is given up when there is no room for something else. */
export const EXTRAS = ["history", "match"] as const;

export type Data = Record<string, unknown>;
/** By name, since merely to reach one may throw. The session's is that of one tab. */
type Area = "localStorage" | "sessionStorage";

/** The names that begin with `folder`, without it. */
export function namesIn(folder: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    return keys.map((key) => key.slice((PREFIX + folder).length));
  } catch {
    return [];
  }
}

/** 0 if there is nothing of this name. */
export function sizeOf(name: string, area: Area = "localStorage"): number {
  try {
    return window[area].getItem(PREFIX + name)?.length ?? 0;
  } catch {
    return 0;
  }
}

/** Nothing if it is missing, damaged or of another version. */
export function fetchData(name: string, area: Area = "localStorage"): Data | undefined {
  try {
    const data = JSON.parse(window[area].getItem(PREFIX + name) ?? "") as Data;
    return data.v === VERSION ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the browser took it. */
export function storeData(name: string, data: object, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(PREFIX + name, JSON.stringify({ v: VERSION, ...data }));
    return true;
  } catch {
    return false;
  }
}

function dropLargestExtra(): boolean {
  const names = EXTRAS.flatMap((extra) => namesIn(`${extra}/`).map((id) => `${extra}/${id}`));
  const [largest] = names.sort((one, other) => sizeOf(other) - sizeOf(one));
  if (largest === undefined || sizeOf(largest) === 0) return false;
  removeData(largest);
  return true;
}

/** Stores it, at the cost of extras if need be. */
export function insistOnStoring(name: string, data: object): boolean {
  while (!storeData(name, data)) {
    if (!dropLargestExtra()) return false;
  }
  return true;
}

export function removeData(name: string, area: Area = "localStorage"): void {
  if (sizeOf(name, area) > 0) window[area].removeItem(PREFIX + name);
}

/** Hears when another tab changes a name that begins with `start`, or clears them all. */
export function watchData(start: string, listener: () => void): void {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX + start)) listener();
  });
}
