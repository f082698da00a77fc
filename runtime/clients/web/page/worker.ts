// Runs the C program, off the page's thread.
import load, { type Program } from "grundy:loader";
import type { Command, Job, Problem, Reply, Request } from "./protocol";
import { crashReply, Status } from "./protocol";

const LIMITS = ["--threads=1", "--memory=400M"];
const MOST_IDLE_BYTES = 96 << 20;
const LIMIT_HINT = "ask for less, or use grundy on the command line, which has more room";

let program: Program | undefined;
/** The latest command. It stays open until the next, since it may be listening. */
let bridge = 0;

function start(module: WebAssembly.Module): Promise<Program> {
  return new Promise((resolve, reject) => {
    load({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive).catch(reject);
        return {};
      },
      stdin: () => null,
      printErr: () => undefined, // an abort throws the same text
    }).then(resolve, reject);
  });
}

function withBytes<T>(c: Program, text: string, use: (pointer: number, length: number) => T): T {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const pointer = c._malloc(bytes.length);
  if (pointer === 0) throw new Error("out of memory");
  c.HEAPU8.set(bytes, pointer);
  const result = use(pointer, bytes.length - 1);
  c._free(pointer);
  return result;
}

function open(c: Program, { words, file, wantsOutline }: Command): void {
  if (bridge !== 0) c._bridge_close(bridge);
  if (file) c.FS.writeFile(file.name, file.text);
  const line = [...LIMITS, ...words].map((word) => word.replaceAll("\0", "\uFFFD"));
  bridge = withBytes(c, line.join("\0"), (pointer) => c._bridge_open(pointer, line.length));
  if (bridge === 0) throw new Error("out of memory");
  if (file) c.FS.unlink(file.name); // or a later `use` would find it in place of the example
  if (wantsOutline && c._bridge_status(bridge) === Status.answered) c._bridge_outline(bridge);
}

function readProblems(c: Program): Problem[] {
  const problems: Problem[] = [];
  for (let json; (json = c._bridge_problem(bridge, problems.length)) !== 0; ) {
    const problem = JSON.parse(c.UTF8ToString(json)) as Problem;
    // The page has nowhere to type options.
    if (/--(memory|time)/.test(problem.hint ?? "")) problem.hint = LIMIT_HINT;
    problem.hint &&= problem.hint.replace("--patient", "`grundy --patient` on the command line");
    problems.push(problem);
  }
  return problems;
}

function perform(c: Program, job: Job): Reply {
  if (!("line" in job)) {
    open(c, job);
  } else if (bridge === 0) {
    throw new Error("the game in progress was lost");
  } else {
    withBytes(c, job.line, (pointer, length) => {
      c._bridge_hear(bridge, pointer, length);
    });
  }
  const isListening = c._bridge_is_listening(bridge) !== 0;
  const reply: Reply = {
    status: c._bridge_status(bridge),
    out: c.UTF8ToString(c._bridge_results(bridge)),
    err: c.UTF8ToString(c._bridge_messages(bridge)),
    problems: readProblems(c),
    isListening,
    isSpent: !isListening && c.HEAPU8.length > MOST_IDLE_BYTES,
  };
  if ("words" in job && job.product !== undefined && reply.status === Status.answered) {
    reply.product = c.FS.readFile(job.product, { encoding: "utf8" });
    c.FS.unlink(job.product);
  }
  return reply;
}

async function answer(request: Request): Promise<void> {
  try {
    program ??= await start(request.program);
    postMessage(perform(program, request.job));
  } catch (error) {
    postMessage(crashReply(error instanceof Error ? error.message : String(error)));
  }
}

onmessage = (event: MessageEvent<Request>) => void answer(event.data);
