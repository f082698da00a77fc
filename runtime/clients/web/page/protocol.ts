// The messages between the page and its worker.

/** A command line, with the one file that it may read. */
export interface Command {
  words: string[];
  file?: { name: string; text: string };
  /** A file that the command writes, to be sent back. */
  product?: string;
  /** Answer with the outline of the game, in place of what the command prints. */
  wantsOutline?: boolean;
}

/** A line goes to the dialogue that the latest command left. */
export type Job = Command | { line: string };

export interface Request {
  program: WebAssembly.Module;
  job: Job;
}

export const Status = { answered: 0, false: 1, badInput: 2, limit: 3, crashed: -1 } as const;

/** Written by problem.c. */
export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint: string | null;
  detail: string | null;
  place?: Place;
}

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
  /** For comparison with the native program. The page shows `problems`. */
  err: string;
  problems: Problem[];
  product?: string;
  isListening: boolean;
  /** The worker has crashed, or holds much memory that it cannot give back. */
  isSpent: boolean;
}

export function crashReply(reason: string): Reply {
  const message = `the solver broke down (${reason})`;
  const hint = "it has been restarted; ask for less, or use grundy on the command line";
  const problems: Problem[] = [{ severity: "error", message, hint, detail: null }];
  return { status: Status.crashed, out: "", err: "", problems, isListening: false, isSpent: true };
}
