// The page's worker under node, and the native program beside it.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const built = (name) => readFileSync(pathOf(name));
const FOLDER = pathOf("native/");
const PICTURE = `${FOLDER}plot.svg`;
const program = new WebAssembly.Module(built("grundy.wasm"));

function newWorker() {
  let receive;
  const source = `let onmessage; ${built("worker.js")}; return onmessage;`;
  const self = { location: { href: "blob:" } };
  const post = new Function("self", "postMessage", source)(self, (reply) => receive(reply));
  return (job) =>
    new Promise((resolve) => {
      receive = resolve;
      post({ data: { program, job } });
    });
}

let worker;

export async function send(job) {
  const reply = await (worker ??= newWorker())(job);
  if (reply.isSpent) worker = undefined;
  return reply;
}

export async function example(name, { misere = false, params = [] } = {}) {
  const { out } = await send({ name: "examples", options: { name } });
  return { file: `${name}.game`, text: JSON.parse(out).source, misere, params };
}

/** The command line that asks the same. */
function wordsFor({ game, name, options = {}, format }) {
  const { query, position, ...flags } = options;
  return [
    ...(name === "look" ? [] : [name]),
    game.file,
    ...[query, position].filter(Boolean),
    ...game.params.map((param) => param.join("=")),
    ...Object.entries({ ...flags, misere: game.misere, json: !format })
      .filter(([, value]) => value)
      .map(([flag, value]) => (value === true ? `--${flag}` : `--${flag}=${value}`)),
    ...(format === "svg" ? ["-o", PICTURE] : []),
  ];
}

export async function inWasm(question, lines = []) {
  const replies = [await send(question)];
  for (const line of lines) replies.push(await send({ line }));
  return { status: replies.at(-1).status, out: replies.map(({ out }) => out).join("") };
}

/** Under the worker's limits, and with the kernels that it has. */
export function natively(question, lines = []) {
  const words = ["--threads=1", "--memory=400M", ...wordsFor(question)];
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  writeFileSync(FOLDER + question.game.file, question.game.text);
  const { status, stdout } = spawnSync(process.env.GRUNDY, words, {
    input: lines.map((line) => `${line}\n`).join(""),
    encoding: "utf8",
    env: { GRUNDY_PORTABLE: "1" },
    cwd: FOLDER,
    maxBuffer: 1 << 26,
  });
  return { status, out: question.format === "svg" ? readFileSync(PICTURE, "utf8") : stdout };
}
