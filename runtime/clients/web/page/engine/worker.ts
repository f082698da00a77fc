// Runs the library, off the page's thread.
import load, { type Program } from "grundy:loader";
import { Code, Library, type Listener } from "./library";
import { readGame } from "./reading";
import type { Game, Job, Problem, Question, Reply, Request } from "./protocol";
import { crashReply, Status } from "./protocol";
import { inOwnWords, wording } from "./wording";

/** A page cannot show more, and a table that never ends must not fill the memory. */
const LONGEST_TEXT = 1 << 20;
const LONGEST_DRAWING = 100 << 20;
const MOST_PROBLEMS = 50;
const MOST_IDLE_BYTES = 96 << 20;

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

/** What is drawn takes more data than could be read. */
function isDrawn(job: Job): boolean {
  return "line" in job || ("name" in job && ["play", "plot"].includes(job.name));
}

function statusOf(code: number): number {
  if (code === Code.cancelled) return Status.limit;
  return code === Code.false ? Status.false : Math.floor(code / 10);
}

class Desk implements Listener {
  private readonly library: Library;
  private readonly decoder = new TextDecoder();
  /** The game that the library holds, with what it has learnt, and what loading it said. */
  private loaded?: { key: string; warnings: Problem[] };
  // The reply in hand.
  private out = "";
  private room = 0;
  private problems: Problem[] = [];
  private forms: Reply["forms"];

  readonly wording = wording;

  constructor(private readonly program: Program) {
    this.library = new Library(program, this);
  }

  write(bytes: Uint8Array): void {
    this.out += this.decoder.decode(bytes, { stream: true });
    // Unlike a write that fails, this lets the library close its JSON.
    if (this.out.length > this.room) this.library.cancel();
  }

  problem(code: number, problem: Problem): void {
    if (this.problems.length === MOST_PROBLEMS) {
      if (code === Code.ok) return;
      this.problems.pop(); // no warning hides an error
    }
    this.problems.push(inOwnWords(code, problem));
  }

  perform(job: Job): Reply {
    if ("bytes" in job) return readGame(this.program, job);
    this.out = "";
    this.room = isDrawn(job) ? LONGEST_DRAWING : LONGEST_TEXT;
    this.problems = [];
    this.forms = undefined;
    const status = statusOf("line" in job ? this.say(job.line) : this.ask(job));
    const { isPlaying, heapSize } = this.library;
    const isSpent = !isPlaying && heapSize > MOST_IDLE_BYTES;
    const out = this.out + this.decoder.decode();
    return { status, out, problems: this.problems, forms: this.forms, isPlaying, isSpent };
  }

  private say(line: string): number {
    this.library.allow(0);
    return this.library.say(line);
  }

  private ask({ game, name, options = {}, format, formats, seconds = 0 }: Question): number {
    const { library } = this;
    library.endMatch();
    const code = this.open(game, seconds);
    if (code !== Code.ok) return code;
    if (name === "play") return library.startMatch(options);
    if (!formats) return library.tell(name, options, format ?? "json");
    return library.ask(name, options, (write) => {
      this.forms = Object.fromEntries(formats.map((it) => [it, this.apart(() => write(it))]));
    });
  }

  /** What the work writes and reports, kept out of the reply in hand. */
  private apart(work: () => void): Pick<Reply, "out" | "problems"> {
    const { out, problems } = this;
    [this.out, this.problems] = ["", []];
    work();
    const made = { out: this.out, problems: this.problems };
    [this.out, this.problems] = [out, problems];
    return made;
  }

  private open(game: Game | undefined, seconds: number): number {
    const key = JSON.stringify(game ?? null);
    if (this.loaded?.key === key) {
      this.library.allow(seconds);
      this.problems = [...this.loaded.warnings];
      return Code.ok;
    }
    this.library.reset();
    this.library.allow(seconds);
    const code = game ? this.library.load(game) : Code.ok;
    this.loaded = code === Code.ok ? { key, warnings: [...this.problems] } : undefined;
    return code;
  }
}

let desk: Desk | undefined;

async function answer(request: Request): Promise<void> {
  try {
    desk ??= new Desk(await start(request.program));
    postMessage(desk.perform(request.job));
  } catch (error) {
    postMessage(crashReply(error instanceof Error ? error.message : String(error)));
  }
}

onmessage = (event: MessageEvent<Request>) => void answer(event.data);
