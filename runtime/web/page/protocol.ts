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

export interface Reply {
  status: number;
  out: string;
  err: string;
  product?: string;
  isListening: boolean;
  /** The worker has crashed, or holds much memory that it cannot give back. */
  isSpent: boolean;
}

export function crashReply(reason: string): Reply {
  const err = `grundy: error: the solver broke down (${reason})
  hint: it has been restarted; ask for less, or use grundy on the command line\n`;
  return { status: Status.crashed, out: "", err, isListening: false, isSpent: true };
}
