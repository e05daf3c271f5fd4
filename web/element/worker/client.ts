import type { Problem } from '../problem.js';
import type { Input, Operation, Output, Reply, Request, Task } from './protocol.js';

const WORKER_FAILED: Problem = {
  code: 'worker_failed',
  message: 'The background worker could not run.',
  hint: "Serve worker.js and typepivot.wasm beside the element's script, from this page's origin.",
};

/** The page's side of the worker, which starts on the first call. */
export class WorkerClient {
  #worker?: Worker;
  #lastId = 0;
  readonly #waiting = new Map<number, (reply: Reply) => void>();

  /** Rejects with a `Problem`, or with the signal's reason. */
  call<Name extends Operation>(
    operation: Name,
    input: Input<Name>,
    { signal, report }: Partial<Task> = {},
  ): Promise<Output<Name>> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#send({ id, operation, input });
      this.#waiting.set(id, (reply) => {
        if ('update' in reply) return report?.(reply.update);
        this.#waiting.delete(id);
        if ('problem' in reply) reject(reply.problem);
        else resolve(reply.output as Output<Name>);
      });
      signal?.addEventListener('abort', () => {
        if (this.#waiting.delete(id)) this.#send({ id, abort: true });
        reject(signal.reason);
      });
    });
  }

  /** Ends the worker, and fails the calls that were waiting for it. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const [id, receive] of this.#waiting) receive({ id, problem: WORKER_FAILED });
  }

  #send(request: Request): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
  }

  #start(): Worker {
    // Bundlers find the worker by this exact spelling.
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.id)?.(data);
    worker.onerror = () => this.stop();
    return worker;
  }
}
