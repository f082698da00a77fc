// A worker that does one job at a time. C cannot be interrupted from outside, so a job is dropped
// by ending its worker; each part of the page has its own lane, and loses only its own work.
import wasm from "grundy:wasm";
import workerSource from "grundy:worker";
import { crashReply, type Job, type Reply, type Request } from "./protocol";

const workerAddress = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
let program: Promise<WebAssembly.Module> | undefined;

/** Thrown into whatever waited for a job that was dropped, so that it goes no further. */
class Dropped extends Error {}

/** Starts a piece of work that may be dropped. */
export function launch(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (!(error instanceof Dropped)) throw error;
  });
}

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Dropped): void;
}

export class Lane {
  private static readonly all: Lane[] = [];
  /** Called whenever some lane starts or ends a job. */
  static onActivity: () => void = () => undefined;

  private worker?: Worker;
  private waiter?: Waiter;

  /** `onStop` tells the user that Stop has cut a job short. A lane without one is not stopped. */
  constructor(private readonly onStop?: () => void) {
    Lane.all.push(this);
  }

  /** Whether there is anything for Stop to do. */
  static get isAnyBusy(): boolean {
    return Lane.all.some((lane) => lane.isBusy && lane.onStop);
  }

  static stopAll(): void {
    for (const lane of Lane.all) {
      if (lane.isBusy && lane.onStop) {
        lane.drop();
        lane.onStop();
      }
    }
  }

  get isBusy(): boolean {
    return this.waiter !== undefined;
  }

  /** Runs a job in place of any that is still running. */
  run(job: Job): Promise<Reply> {
    this.drop();
    return new Promise((resolve, reject) => {
      this.waiter = { resolve, reject };
      Lane.onActivity();
      void this.send(job, this.waiter);
    });
  }

  /** Waits for work elsewhere as if it were a job, so that Stop and `drop` end the wait. */
  wait<T>(work: Promise<T>): Promise<T> {
    this.drop();
    return new Promise((resolve, reject) => {
      const waiter = (this.waiter = { resolve: () => undefined, reject });
      const end = (): void => {
        if (this.waiter === waiter && this.takeWaiter()) resolve(work);
      };
      Lane.onActivity();
      work.then(end, end);
    });
  }

  drop(): void {
    if (!this.isBusy) return;
    this.discardWorker();
    this.takeWaiter()?.reject(new Dropped());
  }

  private async send(job: Job, waiter: Waiter): Promise<void> {
    try {
      program ??= WebAssembly.compile(wasm);
      const request: Request = { program: await program, job };
      if (this.waiter === waiter) (this.worker ??= this.newWorker()).postMessage(request);
    } catch (error) {
      if (this.waiter === waiter) this.finish(crashReply(String(error)));
    }
  }

  private newWorker(): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = (event: MessageEvent<Reply>) => {
      if (this.worker === worker) this.finish(event.data);
    };
    worker.onerror = (event) => {
      if (this.worker === worker) this.finish(crashReply(event.message || "no worker"));
    };
    return worker;
  }

  private finish(reply: Reply): void {
    if (reply.isSpent) this.discardWorker();
    this.takeWaiter()?.resolve(reply);
  }

  private discardWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private takeWaiter(): Waiter | undefined {
    const waiter = this.waiter;
    this.waiter = undefined;
    Lane.onActivity();
    return waiter;
  }
}
