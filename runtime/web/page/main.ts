// Starts the page, and brings games in and out: examples, files and links.
import { parseAnswer } from "./answers";
import { setUpStop, setUpTabs, setUpTheme } from "./chrome";
import { box, button, byId, download, element, field, onClick, type Content } from "./dom";
import { Lane, launch } from "./lane";
import { showErrors } from "./problems";
import { fileName, fromFragment, newSetup, toFragment, type Setup } from "./setup";
import { recall } from "./storage";
import { Workbench } from "./workbench";

const FIRST_EXAMPLE = "bash";
const LARGEST_FILE = 1 << 20;

const saved = recall();
const bench = new Workbench(saved.editor);
const library = new Lane();
const menu = byId("examples", HTMLSelectElement);

function announce(...content: Content[]): void {
  const close = (): void => {
    box("notice").replaceChildren();
    menu.focus();
  };
  box("notice").replaceChildren(element("div", "", ...content, button("Close", close, "link")));
}

/** Loads a game, and offers the way back to the one before. */
function replace(setup: Setup, before: Setup | undefined): void {
  bench.load(setup);
  box("notice").replaceChildren();
  if (!before?.text || before.text === setup.text) return;
  const goBack = (): void => {
    replace(before, bench.setup);
    menu.focus();
  };
  announce(`Opened ${fileName(setup)}.`, button(`Back to ${fileName(before)}`, goBack, "link"));
}

async function openExample(setup: Setup, before: Setup | undefined): Promise<void> {
  const reply = await library.run({ words: ["examples", "--", setup.name] });
  if (reply.out) {
    replace({ ...setup, text: reply.out }, before);
  } else {
    announce(...showErrors(reply.problems));
    if (before) bench.load(before);
  }
}

async function openLink(fragment: string, before: Setup | undefined): Promise<void> {
  const link = fromFragment(fragment);
  if (link?.example !== undefined) await openExample(link.setup, before);
  else if (link) replace(link.setup, before);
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

async function start(): Promise<void> {
  const reply = await library.run({ words: ["examples", "--json"] });
  const { examples = [] } = parseAnswer(reply.out) as {
    examples?: { name: string; title: string }[];
  };
  for (const { name, title } of examples) {
    menu.add(Object.assign(new Option(name, name), { title }));
  }
  const before = fromFragment(saved.fragment ?? "")?.setup;
  const fragments = [location.hash, saved.fragment ?? "", `example=${FIRST_EXAMPLE}`];
  await openLink(fragments.find((fragment) => fromFragment(fragment)) ?? "", before);
}

setUpTheme();
setUpStop();
setUpTabs(() => {
  bench.showPlot();
});
menu.addEventListener("change", () => {
  if (menu.value) launch(openExample(newSetup(menu.value, ""), bench.setup));
});
// Not sooner, or the arrow keys could never get past the first example.
menu.addEventListener("blur", () => (menu.value = ""));
onClick("run", () => {
  bench.run();
});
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
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box("check").click();
});
addEventListener("hashchange", () => {
  launch(openLink(location.hash, bench.setup));
});
addEventListener("pagehide", () => {
  if (bench.setup.text) bench.save();
});
launch(start());
