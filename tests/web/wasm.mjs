// The page's worker under node, and the native program beside it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const built = (name) => readFileSync(new URL(`../../${name}`, import.meta.url));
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

async function send(job) {
  const reply = await (worker ??= newWorker())(job);
  if (reply.isSpent) worker = undefined;
  return reply;
}

export async function inWasm(words, lines = []) {
  let reply = await send({ words });
  let { out, err } = reply;
  for (const line of lines) {
    if (!reply.isListening) break;
    reply = await send({ line });
    out += reply.out;
    err += reply.err;
  }
  return { status: reply.status, out, err };
}

/** Under the worker's limits, and with the kernels that it has. */
export function natively(words, lines = []) {
  const result = spawnSync(process.env.GRUNDY, ["--threads=1", "--memory=400M", ...words], {
    input: lines.map((line) => `${line}\n`).join(""),
    encoding: "utf8",
    env: { GRUNDY_PORTABLE: "1" },
    cwd: "/",
    maxBuffer: 1 << 26,
  });
  return { status: result.status, out: result.stdout, err: result.stderr };
}
