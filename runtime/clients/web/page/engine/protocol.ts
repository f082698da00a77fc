// The messages between the page and its worker.

/** A string is read as a person typed it. One that is empty is left out, and so is `false`. */
export type Options = Record<string, string | boolean>;

export interface Game {
  file: string;
  text: string;
  misere: boolean;
  /** In the order in which they are set. */
  params: [name: string, typed: string][];
}

/** One of the library's questions. "play" starts a match. */
export interface Question {
  game?: Game;
  name: string;
  options?: Options;
  /** JSON if there is none. */
  format?: "text" | "svg" | "cpp" | "python";
  /** In place of one format: the reply has the answer in each of these, from one search. */
  formats?: string[];
  /** The time limit. */
  seconds?: number;
}

/** Its answer is its text, unless the library refuses it. */
export interface GameFile {
  file: string;
  bytes: Uint8Array;
}

/** A line goes to the match that the latest question started. */
export type Job = Question | GameFile | { line: string };

export interface Request {
  program: WebAssembly.Module;
  job: Job;
}

/** The classes of grundy_status, and one of our own. */
export const Status = { answered: 0, false: 1, badInput: 2, limit: 3, crashed: -1 } as const;

export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint: string | null;
  detail: string | null;
  place?: Place;
}

export const isError = ({ severity }: Problem): boolean => severity === "error";

/** The three pieces make up the line. */
export interface Place {
  file: string;
  line: number;
  before: string;
  marked: string;
  after: string;
}

export interface Reply {
  status: number;
  out: string;
  problems: Problem[];
  /** For each of the question's `formats`, if there is an answer. */
  forms?: Record<string, Pick<Reply, "out" | "problems">>;
  isPlaying: boolean;
  /** The worker has crashed, or holds much memory that it cannot give back. */
  isSpent: boolean;
}

export function crashReply(reason: string): Reply {
  const message = `the solver broke down (${reason})`;
  const hint = "it has been restarted; ask for less";
  const problems: Problem[] = [{ severity: "error", message, hint, detail: null }];
  return { status: Status.crashed, out: "", problems, isPlaying: false, isSpent: true };
}
