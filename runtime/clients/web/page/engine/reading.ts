// Reads a game's file as the command does. The editor cannot hold bytes that are not UTF-8, which
// the command passes over in comments, so those are given the likeliest meaning, with a warning.
import type { Program } from "grundy:loader";
import { Code, Library, type Listener } from "./library";
import { Status, type GameFile, type Problem, type Reply } from "./protocol";
import { inOwnWords, wording } from "./wording";

const NEWLINE = 10;
const LONGEST_LOAD_SECONDS = 3;

/** Also gives the numbers of the lines that are not UTF-8. */
function textOf(bytes: Uint8Array): { text: string; guessed: number[] } {
  const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const lines: string[] = [];
  const guessed: number[] = [];
  for (let start = 0; start <= bytes.length;) {
    const end = bytes.indexOf(NEWLINE, start);
    const line = bytes.subarray(start, end < 0 ? undefined : end);
    try {
      lines.push(strict.decode(line));
    } catch {
      guessed.push(lines.push(new TextDecoder("windows-1252").decode(line)));
    }
    start += line.length + 1;
  }
  return { text: lines.join("\n"), guessed };
}

function guessWarning(file: string, [first, ...others]: number[]): Problem {
  const lines = others.length > 0 ? `line ${first} and ${others.length} more` : `line ${first}`;
  const message = `\`${file}\` is not UTF-8 in ${lines}, which is shown as Windows-1252`;
  const hint = "if that looks wrong, save the file as UTF-8 and open it again";
  return { severity: "warning", message, hint, detail: null };
}

class Reader implements Listener {
  readonly wording = wording;
  private readonly library: Library;
  private written: number[] = [];
  private errors: Problem[] = [];

  constructor(program: Program) {
    this.library = new Library(program, this);
    this.library.reset();
  }

  write(bytes: Uint8Array): void {
    for (const byte of bytes) this.written.push(byte);
  }

  problem(code: number, problem: Problem): void {
    if (code !== Code.ok) this.errors.push(inOwnWords(code, problem));
  }

  read(source: GameFile): Pick<Reply, "status" | "out" | "problems"> {
    const refusal = { status: Status.badInput, out: "" };
    if (this.library.decode(source) !== Code.ok) return { ...refusal, problems: this.errors };
    const { text, guessed } = textOf(new Uint8Array(this.written));
    if (guessed.length === 0) return { status: Status.answered, out: text, problems: [] };
    // A mistake that the guess would hide lies in a name or a label, whose meaning matters.
    const lasting = this.mistakes(source.file, text).map(({ message }) => message);
    const hidden = this.mistakes(source.file, text, source.bytes).filter(
      ({ message }) => !lasting.includes(message),
    );
    if (hidden.length > 0) return { ...refusal, problems: hidden };
    return { status: Status.answered, out: text, problems: [guessWarning(source.file, guessed)] };
  }

  private mistakes(file: string, text: string, bytes?: Uint8Array): Problem[] {
    this.errors = [];
    this.library.allow(LONGEST_LOAD_SECONDS);
    this.library.load({ file, text, misere: false, params: [] }, bytes);
    return this.errors;
  }
}

/** The worker is spent, since nothing here is freed. */
export function readGame(program: Program, source: GameFile): Reply {
  return { ...new Reader(program).read(source), isPlaying: false, isSpent: true };
}
