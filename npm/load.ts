import { convertedRows } from './conversion.js';
import type { ConvertSummary } from './convert-types.js';
import { call } from './engine.js';
import { TypePivotError } from './errors.js';
import type { Data, Input } from './input.js';
import { type Batch, batchesOf } from './load-batches.js';
import { nothingLoaded } from './load-errors.js';
import { QueryFailure, Steps } from './load-steps.js';
import type { LoadOptions, LoadSummary } from './load-types.js';
import { DirectWriter, StagingWriter, type Writer } from './load-writers.js';
import { checkedOptions } from './options.js';
import { nextTask } from './pacer.js';
import type { Plan } from './plan-types.js';
import type { Query } from './query.js';
import type { FileShape } from './vocabulary.js';

export type * from './load-options.js';
export type * from './load-types.js';

/** How long an aborted load waits for the database, so that it can drop its staging table first. */
const CLEAN_UP_MILLISECONDS = 2000;

/**
 * Streams a file into the plan's table through any driver. All of its rows arrive, or none do.
 * The table must exist: `load` does not run the plan's statements.
 *
 * @example
 * const query = async (sql, params) => (await pool.query(sql, params)).rows;
 * const { inserted, updated } = await load(file, planned, query, { onDuplicate: 'update' });
 */
export async function load(
  data: Data,
  plan: Plan,
  query: Query<object>,
  options: LoadOptions = {},
): Promise<LoadSummary> {
  const checked = checkedOptions(options, ['onProgress', 'onQuarantine']);
  if (typeof query !== 'function') {
    throw new TypePivotError({
      code: 'invalid_option',
      message: 'query must be a function.',
      hint: 'Pass a function that runs a statement with its parameters, and gives the rows.',
    });
  }
  const { signal, onProgress, onQuarantine, ...settings } = checked;
  const steps = await Steps.of(plan, query as Query, settings);
  const writer =
    settings.staging === false ? new DirectWriter(steps) : new StagingWriter(steps, signal);
  const loading = new Loading(data, plan, steps, writer, checked).run();
  return signal ? unlessStalled(loading, writer, signal) : loading;
}

/** A query that never answers must not keep an aborted call waiting. */
function unlessStalled(
  loading: Promise<LoadSummary>,
  writer: Writer,
  signal: AbortSignal,
): Promise<LoadSummary> {
  return new Promise((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUpSoon = () => {
      timer = setTimeout(() => writer.isCommitted || reject(signal.reason), CLEAN_UP_MILLISECONDS);
    };
    signal.addEventListener('abort', giveUpSoon);
    loading.then(resolve, reject).finally(() => {
      signal.removeEventListener('abort', giveUpSoon);
      clearTimeout(timer);
    });
  });
}

class Loading {
  readonly #steps: Steps;
  readonly #writer: Writer;
  readonly #options: LoadOptions;
  readonly #rows: ReadableStreamDefaultReader<Uint8Array>;
  #input: Input | undefined;
  #sheetFile: FileShape | undefined;
  #read: ConvertSummary | undefined;
  #inFlight: Promise<void> | undefined;

  constructor(data: Data, plan: Plan, steps: Steps, writer: Writer, options: LoadOptions) {
    const { missingColumns, newColumns, onQuarantine, signal } = options;
    this.#steps = steps;
    this.#writer = writer;
    this.#options = options;
    const onSummary = (summary: ConvertSummary) => {
      this.#read = summary;
    };
    const onInput = (input: Input) => {
      this.#input = input;
    };
    const onSheet = (file: FileShape) => {
      this.#sheetFile = file;
    };
    const converting = { missingColumns, newColumns, onQuarantine, onSummary, signal };
    this.#rows = convertedRows(data, plan, converting, { onInput, onSheet }).getReader();
  }

  async run(): Promise<LoadSummary> {
    let summary: LoadSummary;
    try {
      await this.#writeBatches();
      const { inserted, updated } = await this.#writer.finish();
      const { rowsIn, rowsOut, quarantined, warnings } = this.#read as ConvertSummary;
      const skipped = rowsOut - inserted - updated;
      summary = { rowsIn, inserted, updated, skipped, quarantined, warnings };
    } catch (thrown) {
      throw await this.#stop(thrown instanceof QueryFailure ? nothingLoaded(thrown) : thrown);
    }
    const left = await this.#writer.cleanUp();
    if (left) summary.warnings.push(left);
    return summary;
  }

  /** One query is in flight at a time, and the next batch is converted meanwhile. */
  async #writeBatches(): Promise<void> {
    const { signal } = this.#options;
    const batches = batchesOf(this.#rows, this.#steps.setup.batchBytes);
    signal?.throwIfAborted();
    this.#inFlight = this.#steps.inspect();
    for (;;) {
      const [{ value: batch }] = await Promise.all([batches.next(), this.#inFlight]);
      signal?.throwIfAborted();
      if (!batch) return;
      this.#inFlight = this.#write(batch);
      // The driver needs a turn to send it. Its failure is met above.
      this.#inFlight.catch(() => {});
      await nextTask();
    }
  }

  async #write(batch: Batch): Promise<void> {
    const { bytes, totalBytes } = this.#input as Input;
    await this.#writer.write(batch);
    this.#options.onProgress?.({ bytes, totalBytes, rows: batch.to });
  }

  /** Lets go of the file and of the staging table, and returns the error to throw. */
  async #stop(error: unknown): Promise<unknown> {
    this.#rows.cancel(error).catch(() => {});
    await this.#inFlight?.catch(() => {});
    const left = await this.#writer.cleanUp();
    if (this.#sheetFile && error instanceof TypePivotError && error.line && !error.cell) {
      const { message, column, line } = error;
      Object.assign(error, await call('locate', { file: this.#sheetFile, message, column, line }));
    }
    if (left && error instanceof TypePivotError) error.message += ` ${left.message}`;
    return error;
  }
}
