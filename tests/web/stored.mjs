// What each release has put in links and in the browser's storage. Every later one must open it.

export const LINK_OF_VERSION_1 =
  "v=1&length=56&name=old&param.m=4&misere=1&outcomes=1&to=7&game=" +
  "param+m+%3D+2%0Aposition+h%28n%29%0Amove+-%3E+h%28n+-+k%29+for+k+in+1..m";

const TEXT = "param m = 2\nposition h(n)\nmove -> h(n - k) for k in 1..m";
const selection = { ranges: [{ anchor: 0, head: 0 }], main: 0 };
const step = (...changes) => ({ changes, startSelection: selection, selectionsAfter: [] });

/** The user wrote `lost`, opened an example over it, and then the link above. */
export function singleSlot(example) {
  const done = [
    step([51]),
    step(51, [1]),
    step([example.length, "position lost(n)", "  move -> lost(n - k) for k in 1..6"]),
    step([56, ...example.split("\n")]),
  ];
  const editor = { doc: TEXT, selection, history: { done, undone: [] } };
  return { "grundy-playground": { fragment: LINK_OF_VERSION_1, editor, theme: "dark" } };
}

const setup = {
  name: "old",
  text: TEXT,
  params: [["m", "4"]],
  misere: true,
  query: "",
  bound: "7",
  outcomes: true,
  isCut: false,
};
const editor = { doc: TEXT, selection, history: { done: [step(55, [1, "9"])], undone: [] } };

export const SHELF_OF_VERSION_1 = {
  "grundy-playground/game/17": { v: 1, setup, revision: "5", changed: 1_790_000_000_000 },
  "grundy-playground/history/17": { v: 1, value: editor },
  "grundy-playground/value/theme": { v: 1, value: "dark" },
};

export const MATCH_OF_VERSION_1 = {
  version: 1,
  name: "old",
  text: TEXT,
  params: [["m", "4"]],
  misere: true,
  start: "h(10)",
  first: "human",
  plies: [
    ["0", "0", "h(9)"],
    ["0", "0", "h(6)"],
  ],
  position: "h(6)",
};
