// Brings games in and out: examples, files and links.
import { parseAnswer } from "../engine/answers";
import { announce } from "../frame/notice";
import { box, button, byId, download, element, field, onClick } from "../frame/dom";
import { Lane, launch } from "../engine/lane";
import { showErrors, showProblem } from "../frame/problems";
import { fileName, fromFragment, newSetup, toFragment, type Setup } from "./setup";
import { recall } from "./storage";
import { Work } from "./work";
import { Workbench } from "../workbench";

const FIRST_EXAMPLE = "bash";
const LARGEST_FILE = 1 << 20;
const ASK_AGAIN = "ask for the link again, and copy all of it";
const OPEN_THERE = "open it in the page that made it";

const saved = recall();
export const bench = new Workbench(saved.editor);
export const work = new Work(bench);
const library = new Lane();
const menu = byId("examples", HTMLSelectElement);
const exampleTexts = new Set<string>();
let wayBack: Setup | undefined;

/** Loads a game, and offers the way back: past any untouched examples, to the user's own work. */
function replace(setup: Setup, before: Setup | undefined, ...warning: Node[]): void {
  if (before?.text && before.text !== setup.text) {
    if (!wayBack || exampleTexts.has(wayBack.text) || !exampleTexts.has(before.text)) {
      wayBack = before;
    }
  }
  if (wayBack?.text === setup.text) wayBack = undefined;
  work.leave();
  bench.load(setup);
  const news = warning.length > 0 ? warning : [`Opened ${fileName(bench.setup)}.`];
  if (wayBack) announce(...news, linkTo(wayBack));
  else if (warning.length > 0) announce(...warning);
  else box("notice").replaceChildren();
}

function linkTo(setup: Setup): HTMLElement {
  const go = (): void => {
    wayBack = undefined;
    replace(setup, bench.setup);
    menu.focus();
  };
  return button(`Back to ${fileName(setup)}`, go, "link");
}

function linkProblem(message: string, hint = ASK_AGAIN): HTMLElement {
  return showProblem({ severity: "error", message, hint, detail: null });
}

/** Says why nothing was opened, and leaves a game to work on. */
async function refuse(message: string, before: Setup | undefined, hint?: string): Promise<void> {
  if (before) bench.load(before);
  else await openExample(newSetup(FIRST_EXAMPLE, ""), undefined);
  announce(linkProblem(message, hint));
}

async function openExample(setup: Setup, before: Setup | undefined): Promise<void> {
  const { out, problems } = await library.run({ name: "examples", options: { name: setup.name } });
  const { source } = parseAnswer(out) as { source?: string };
  if (source) {
    exampleTexts.add(source);
    replace({ ...setup, text: source }, before);
  } else if (setup.name === FIRST_EXAMPLE) {
    announce(...showErrors(problems)); // this browser cannot run the program
  } else {
    await refuse(`there is no example called \`${setup.name}\``, before);
  }
}

async function openLink(fragment: string, before: Setup | undefined): Promise<void> {
  const link = fromFragment(fragment);
  if (!link) await refuse("this link holds no game", before);
  else if (link.isNewer) await refuse("this link is for a newer playground", before, OPEN_THERE);
  else if (link.example !== undefined) await openExample(link.setup, before);
  else if (!link.isCut) replace(link.setup, before);
  else replace(link.setup, before, linkProblem("the link is cut short, so the game is not whole"));
}

async function openFile(file: File): Promise<void> {
  if (file.size > LARGEST_FILE) announce(`${file.name} is too large for the playground.`);
  else replace(newSetup(file.name, await file.text()), bench.setup);
}

async function copyLink(): Promise<void> {
  const address = `${location.href.split("#")[0] ?? ""}#${toFragment(bench.setup)}`;
  const shown = element("input");
  shown.value = address;
  shown.readOnly = true;
  shown.ariaLabel = "The link to this game";
  try {
    await navigator.clipboard.writeText(address);
    announce("Copied:", shown);
  } catch {
    announce("Copy this link:", shown);
    shown.focus();
    shown.select();
  }
}

export async function start(): Promise<void> {
  const reply = await library.run({ name: "examples" });
  const { examples = [] } = parseAnswer(reply.out) as {
    examples?: { name: string; title: string }[];
  };
  for (const { name, title } of examples) {
    menu.add(Object.assign(new Option(name, name), { title }));
  }
  const before = fromFragment(saved.fragment ?? "")?.setup;
  const fragment = location.hash || (before ? saved.fragment : undefined);
  await openLink(fragment ?? `example=${FIRST_EXAMPLE}`, before);
}

menu.addEventListener("change", () => {
  if (menu.value) launch(openExample(newSetup(menu.value, ""), bench.setup));
});
// Not sooner, or the arrow keys could never get past the first example.
menu.addEventListener("blur", () => (menu.value = ""));
onClick("open", () => {
  field("file").click();
});
field("file").addEventListener("change", () => {
  const file = field("file").files?.[0];
  if (file) launch(openFile(file));
  field("file").value = "";
});
onClick("download", () => {
  download(fileName(bench.setup), bench.setup.text, "application/octet-stream");
});
onClick("share", () => {
  launch(copyLink());
});
addEventListener("hashchange", () => {
  if (location.hash) launch(openLink(location.hash, bench.setup));
});
addEventListener("pagehide", () => {
  if (bench.setup.text) bench.save();
});
