// Progress through a file, for the calls that do not report their own.
import type { Progress } from 'typepivot';
import type { Task } from './task.js';

const PROGRESS_INTERVAL_MS = 80;
export const ZIP_START = 'PK\x03\x04';
export const GZIP_START = '\x1f';

export const startsWith = async (file: Blob, start: string): Promise<boolean> =>
  (await file.slice(0, start.length).text()) === start;

export function progressReporter({ report }: Task): (progress: Progress) => void {
  let last = 0;
  return (progress) => {
    if (performance.now() - last < PROGRESS_INTERVAL_MS) return;
    last = performance.now();
    report({ progress });
  };
}

/** The file as data that reports how much of it has been read. */
export async function watched(file: Blob, task: Task): Promise<Blob | ReadableStream<Uint8Array>> {
  // A workbook or zip is sliced. As a stream it would have to be held in memory.
  if (await startsWith(file, ZIP_START)) return file;
  const onProgress = progressReporter(task);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      onProgress({ bytes, rows: 0 });
      output.enqueue(chunk);
    },
  });
  return file.stream().pipeThrough(counter);
}
