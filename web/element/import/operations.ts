// What import mode asks of the worker.
import type { Schema, StoredInferOptions } from 'typepivot';
import { infer } from 'typepivot';
import type { Task } from '../worker/task.js';
import { progressReporter } from '../worker/watched.js';
import { doubtsOf } from './doubts.js';

export { problemFile } from './problem-file.js';
export { textSamples } from './text-samples.js';

/** Reads the file as the table's columns. Misfits are counted, and stop nothing. */
export async function scanInto(
  input: { file: Blob; options: StoredInferOptions; dialect: string },
  task: Task,
) {
  const schema = await infer(input.file, {
    ...input.options,
    conflictPolicy: 'quarantine',
    signal: task.signal,
    onProgress: progressReporter(task),
    onPreview: (preview: Schema) => preview.complete || task.report({ preview }),
  });
  return { schema, doubts: await doubtsOf({ schema, dialect: input.dialect, task }) };
}
