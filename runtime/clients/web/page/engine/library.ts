// grundy.h for JavaScript. Only this file deals in pointers.
import type { Program } from "grundy:loader";
import type { Game, GameFile, Options, Problem } from "./protocol";

export const Code = { ok: 0, false: 1, timeLimit: 31, memoryLimit: 32, endless: 34, cancelled: 40 };

/** Where the fields of a grundy_problem lie, in words. `line` is the low half of an int64_t. */
const FIELDS = {
  code: 0,
  message: 1,
  hint: 2,
  detail: 3,
  file: 4,
  line: 6,
  before: 10,
  marked: 11,
  after: 12,
};
const MOST_BYTES = 400 << 20;

/** The callbacks of grundy.h. */
export interface Listener {
  /** The bytes last only for the call. */
  write(bytes: Uint8Array): void;
  problem(code: number, problem: Problem): void;
  wording(name: string, value: string): string | undefined;
}

/** Holds one game at a time, and perhaps a match of it. Calls return a grundy_status. */
export class Library {
  private game = 0;
  private match = 0;
  private readonly callbacks: Record<keyof Listener, number>;
  /** Each frees an argument of the call in hand. */
  private readonly debts: (() => void)[] = [];

  constructor(
    private readonly c: Program,
    listener: Listener,
  ) {
    const write = (_: number, bytes: number, length: number, isRemark: number): number => {
      if (!isRemark) listener.write(c.HEAPU8.subarray(bytes, bytes + length));
      return 0;
    };
    const problem = (_: number, at: number): void => {
      listener.problem(this.word(at, FIELDS.code), this.problemAt(at));
    };
    const wording = (_: number, name: number, value: number, to: number, size: number) => {
      const phrase = listener.wording(c.UTF8ToString(name), c.UTF8ToString(value));
      if (phrase) c.stringToUTF8(phrase, to, size);
      return !!phrase;
    };
    this.callbacks = {
      write: c.addFunction(write, "iiiii"),
      problem: c.addFunction(problem, "vii"),
      wording: c.addFunction(wording, "iiiiii"),
    };
  }

  get isPlaying(): boolean {
    return this.match !== 0 && !this.c._grundy_match_is_over(this.match);
  }

  get heapSize(): number {
    return this.c.HEAPU8.length;
  }

  /** Forgets everything, and takes a game with no rules. */
  reset(): void {
    const { c } = this;
    this.endMatch();
    c._grundy_free(this.game);
    this.game = made(c._grundy_new());
    c._grundy_set_threads(this.game, 1);
    c._grundy_set_memory(this.game, MOST_BYTES);
    c._grundy_on_problem(this.game, this.callbacks.problem, 0);
    c._grundy_on_wording(this.game, this.callbacks.wording, 0);
  }

  /** For the calls that follow. 0 is no limit. */
  allow(seconds: number): void {
    this.c._grundy_cancel(this.game, false);
    this.c._grundy_set_time(this.game, seconds);
  }

  cancel(): void {
    this.c._grundy_cancel(this.game, true);
  }

  load({ file, text, misere, params }: Game, bytes: Uint8Array = utf8(text)): number {
    const { c, game } = this;
    const switches = this.options([["misere", misere]]);
    const code = c._grundy_parse(game, this.text(file), this.copy(bytes), bytes.length, switches);
    return this.settle(code === Code.ok ? c._grundy_set_params(game, this.options(params)) : code);
  }

  tell(question: string, options: Options, format: string): number {
    const asked = [this.text(question), this.given(options), this.text(format)] as const;
    return this.settle(this.c._grundy_tell(this.game, ...asked, this.callbacks.write, 0));
  }

  /** Asks once. Unless that fails, `use` may have the answer written in any number of formats. */
  ask(
    question: string,
    options: Options,
    use: (write: (format: string) => number) => void,
  ): number {
    const { c } = this;
    const slot = this.slot();
    const code = c._grundy_ask(this.game, this.text(question), this.given(options), slot);
    const result = this.word(slot);
    if (result !== 0) {
      use((format) => c._grundy_render(result, this.text(format), this.callbacks.write, 0));
    }
    c._grundy_result_free(result);
    return this.settle(code);
  }

  /** Writes the text that the command would find in this file. */
  decode({ file, bytes }: GameFile): number {
    const { FS } = this.c;
    FS.chdir("/tmp");
    FS.writeFile(file, bytes);
    const code = this.tell("decode", { file }, "text");
    FS.unlink(file);
    return code;
  }

  startMatch(options: Options): number {
    const [match, scene] = [this.slot(), this.slot()];
    const code = this.c._grundy_match_new(this.game, this.given(options), match, scene);
    this.match = this.word(match);
    return this.settle(code === Code.ok ? this.render(this.word(scene)) : code);
  }

  say(line: string): number {
    if (this.match === 0) throw new Error("the game in progress was lost");
    const reply = this.slot();
    const code = this.c._grundy_match_say(this.match, this.text(line), reply);
    return this.settle(code === Code.ok ? this.render(this.word(reply)) : code);
  }

  endMatch(): void {
    this.c._grundy_match_free(this.match);
    this.match = 0;
  }

  private render(result: number): number {
    const code = this.c._grundy_render(result, this.text("json"), this.callbacks.write, 0);
    this.c._grundy_result_free(result);
    return code;
  }

  /** Frees the arguments of the call that gave this code. */
  private settle(code: number): number {
    for (const pay of this.debts.splice(0)) pay();
    return code;
  }

  private copy(bytes: Uint8Array): number {
    const at = made(this.c._malloc(bytes.length + 1));
    this.c.HEAPU8.set(bytes, at);
    this.c.HEAPU8[at + bytes.length] = 0;
    this.debts.push(() => {
      this.c._free(at);
    });
    return at;
  }

  /** A zero would end it early. */
  private text(text: string): number {
    return this.copy(utf8(text.replaceAll("\0", "\uFFFD")));
  }

  /** Room for a pointer, NULL at first. */
  private slot(): number {
    return this.copy(new Uint8Array(Uint32Array.BYTES_PER_ELEMENT));
  }

  private given(options: Options): number {
    return this.options(Object.entries(options).filter(([, value]) => value));
  }

  private options(entries: [string, string | boolean][]): number {
    const { c } = this;
    const options = made(c._grundy_options_new());
    for (const [name, value] of entries) {
      if (typeof value === "boolean") c._grundy_add_truth(options, this.text(name), value);
      else c._grundy_add_typed(options, this.text(name), this.text(value));
    }
    this.debts.push(() => {
      c._grundy_options_free(options);
    });
    return options;
  }

  private word(at: number, index = 0): number {
    return this.c.HEAPU32[at / Uint32Array.BYTES_PER_ELEMENT + index] ?? 0;
  }

  private problemAt(at: number): Problem {
    const text = (index: number): string => this.c.UTF8ToString(this.word(at, index));
    const place = {
      file: text(FIELDS.file),
      line: this.word(at, FIELDS.line),
      before: text(FIELDS.before),
      marked: text(FIELDS.marked),
      after: text(FIELDS.after),
    };
    return {
      severity: this.word(at, FIELDS.code) === Code.ok ? "warning" : "error",
      message: text(FIELDS.message),
      hint: text(FIELDS.hint) || null,
      detail: text(FIELDS.detail) || null,
      place: place.line > 0 ? place : undefined,
    };
  }
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function made(pointer: number): number {
  if (pointer === 0) throw new Error("out of memory");
  return pointer;
}
