// The worker's entry: runs each request, several at a time, so a plan never waits for a scan.
import { type Problem, toProblem } from '../problem.js';
import * as operations from './operations.js';
import type { Reply, Request, Task } from './protocol.js';

const running = new Map<number, AbortController>();
const reply = (message: Reply): void => postMessage(message);

const UNREADABLE_FILE: Problem = {
  code: 'unreadable_file',
  message:
    'The file cannot be read. It has been changed or moved since it was chosen, or is a folder.',
  hint: 'Choose the file again.',
};

/** A browser's stream says only "network error" of a file that it may no longer read. */
async function problemOf(thrown: unknown, input: unknown): Promise<Problem> {
  const problem = toProblem(thrown);
  const file = (input as { file?: Blob } | undefined)?.file;
  if (!file || problem.code !== 'unexpected_error') return problem;
  return (file.size > 0 ? file.slice(0, 1) : file).arrayBuffer().then(
    () => problem,
    () => UNREADABLE_FILE,
  );
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  const { id } = request;
  if ('abort' in request) return running.get(id)?.abort();

  const controller = new AbortController();
  const task: Task = { signal: controller.signal, report: (update) => reply({ id, update }) };
  running.set(id, controller);
  try {
    reply({ id, output: await { ...operations }[request.operation](request.input as never, task) });
  } catch (thrown) {
    reply({ id, problem: await problemOf(thrown, request.input) });
  } finally {
    running.delete(id);
  }
});
