import { Worker } from 'node:worker_threads';
import { messageOf } from '../support/errors.js';
import type { Outcome, Task } from './task.js';

/** Runs one task at a time. A thread that dies takes only its task with it, and the next task gets a new one. */
export class WorkerThread {
  private worker: Worker | undefined;
  private settle: (outcome: Outcome) => void = () => {};

  constructor(private readonly script: URL) {}

  perform(task: Task): Promise<Outcome> {
    return new Promise((resolve) => {
      this.settle = resolve;
      this.worker ??= this.start();
      this.worker.postMessage(task);
    });
  }

  async stop(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    const crash = (reason: string): void => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      this.settle({ error: `The worker crashed: ${reason}`, isFault: true });
    };
    return worker
      .on('message', (outcome: Outcome) => this.settle(outcome))
      .on('error', (error) => crash(messageOf(error)))
      .on('exit', (status) => crash(`it exited with status ${status}`));
  }
}
