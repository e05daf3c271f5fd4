import { call, engine, serialise, unwrap } from './engine.js';
import { type ChunkSink, copyChunk, type Data, Input } from './input.js';
import { checkedOptions } from './options.js';
import { Pacer } from './pacer.js';
import type { Schema, StoredInferOptions } from './schema.js';
import { tableNameOf } from './table-name.js';

export type { Data } from './input.js';

/** How far a scan has come. */
export interface Progress {
  bytes: number;
  /** Absent when the size is not known in advance. */
  totalBytes?: number;
  rows: number;
}

/** The options of `infer`. */
export interface InferOptions extends StoredInferOptions {
  /** Stops the scan, cancels the stream and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Called once, with what the first `sampleRows` rows say. */
  onPreview?(schema: Schema): void;
}

interface InferSession extends ChunkSink {
  start(request: Uint8Array): string;
  write(bytes: number): number;
  rows(): number;
  takePreview(): string;
  finish(): string;
  delete(): void;
}

const TAKE_PREVIEW = 1;
const FINISH = 2;
const PROGRESS_BYTES = 256 * 1024;

/**
 * Reads every row of a CSV, JSONL, JSON or Excel file, which may be gzipped or zipped, and gives
 * each column the narrowest type that loses nothing. With `null` for data, the schema comes from
 * `contract` and `source` alone.
 *
 * @throws A {@link TypePivotError} for bad input or a bad option.
 * @example
 * const schema = await infer(file, { table: 'orders' });
 */
export async function infer(data: Data | null, options: InferOptions = {}): Promise<Schema> {
  const { signal, onProgress, onPreview, ...stored } = checkedOptions(options, [
    'onProgress',
    'onPreview',
  ]);
  if (data === null) {
    signal?.throwIfAborted();
    return call('inferDeclared', { options: stored });
  }
  const input = new Input(data, { options: stored });
  let stop = (): void => {};
  // A stalled source must not keep an aborted call waiting.
  const aborted = new Promise<never>((_, reject) => {
    stop = () => reject(signal?.reason);
  });
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    return await Promise.race([scan(input, stored, { signal, onProgress, onPreview }), aborted]);
  } catch (error) {
    throw await Promise.race([input.causeOf(error), aborted]);
  } finally {
    signal?.removeEventListener('abort', stop);
    input.cancel(signal?.reason);
  }
}

/**
 * Combines the schemas of the parts of one table into what one pass over them all would give.
 * Infer each part with the same options, and pass the results unedited and in order.
 */
export function merge(schemas: Schema[]): Promise<Schema> {
  return call('merge', { schemas });
}

async function scan(input: Input, options: object, hooks: InferOptions): Promise<Schema> {
  const { signal, onProgress } = hooks;
  let { onPreview } = hooks;
  const glue = await engine<{ InferSession: new () => InferSession }>();
  let chunk = await input.read();
  const session = new glue.InferSession();
  // The session is freed at once, as the source may never answer again.
  let isOpen = true;
  const close = () => {
    if (isOpen) session.delete();
    isOpen = false;
  };
  signal?.addEventListener('abort', close);
  const showPreview = (schema: Schema) => {
    onPreview?.(schema);
    onPreview = undefined;
  };
  try {
    const defaultTable = tableNameOf(input.name ?? '');
    const { encoding } = input;
    unwrap(
      session.start(serialise({ options, encoding, defaultTable, wantsPreview: !!onPreview })),
    );

    const pacer = new Pacer();
    let reported = 0;
    for (; chunk !== undefined; chunk = await input.read()) {
      signal?.throwIfAborted();
      const size = copyChunk(glue, session, chunk);
      const status = size === undefined ? FINISH : session.write(size);
      if (status === FINISH) break;
      const { bytes, totalBytes } = input;
      const rows = onProgress ? session.rows() : 0;
      if (status === TAKE_PREVIEW) showPreview(unwrap(session.takePreview()));
      const isDue = pacer.isDue(bytes);
      if (isDue || bytes - reported >= PROGRESS_BYTES) {
        reported = bytes;
        onProgress?.({ bytes, totalBytes, rows });
      }
      if (isDue) await pacer.pause(bytes);
    }
    signal?.throwIfAborted();
    const reply = session.finish();
    const schema = unwrap<Schema>(reply);
    if (schema.complete) schema.warnings.unshift(...input.warnings);
    if (onPreview) showPreview(unwrap<Schema | null>(session.takePreview()) ?? unwrap(reply));
    onProgress?.({ bytes: input.bytes, totalBytes: input.totalBytes, rows: schema.rows });
    return schema;
  } finally {
    signal?.removeEventListener('abort', close);
    close();
  }
}
