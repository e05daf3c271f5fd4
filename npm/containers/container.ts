// A gzip, a zip or a workbook in, and the bytes that the engine reads out.
import { gunzip } from '#loader';
import { encode } from '../engine.js';
import { TypePivotError } from '../errors.js';
import { asChunk, type OpenedSource, type Source } from '../sources.js';
import { byHead, type Chunks } from './chunks.js';
import { Expansion } from './expansion.js';
import { unsupported } from './refusals.js';
import { isContainer, isGzip } from './signatures.js';
import { gathered, type Slices, slicesOf } from './slices.js';
import { type SheetChoice, workbookStream } from './workbook.js';
import { Zip } from './zip.js';
import { readDirectory } from './zip-directory.js';

/** As in a zip that holds a workbook, which a server then gzipped. */
const MOST_LAYERS = 3;
const WORKBOOK_EXPANSION_RATIO = 200;
/** Progress is counted in steps of this size. Each is also a hand-over to zlib's thread. */
const PIECE_BYTES = 1024 * 1024;
const SEARCH_MILLISECONDS = 1000;

export class Container implements Source {
  /** How much of the file has been read. */
  bytesRead = 0;
  /** Known once the first chunk has come. What comes of a workbook is no text to be decoded. */
  isWorkbook = false;
  readonly #expansion = new Expansion();
  readonly #source: OpenedSource;
  readonly #choice: SheetChoice;
  readonly #contents: AsyncGenerator<Uint8Array>;

  /** @param head what has been taken from `source` already */
  constructor(head: Uint8Array, source: OpenedSource, choice: SheetChoice) {
    this.#source = source;
    this.#choice = choice;
    this.#contents = this.#open(head);
  }

  next(): Promise<IteratorResult<Uint8Array>> {
    return this.#contents.next();
  }

  /** Damage garbles rows well before the checksum at the end shows it, so this reads on a while. */
  async findDamage(): Promise<TypePivotError | undefined> {
    const deadline = Date.now() + SEARCH_MILLISECONDS;
    const readOn = async () => {
      while (Date.now() < deadline && !(await this.#contents.next()).done);
    };
    // The source may have stalled.
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise((resolve) => {
      timer = setTimeout(resolve, SEARCH_MILLISECONDS);
    });
    const failure = await Promise.race([readOn(), timeout]).catch((error) => error);
    clearTimeout(timer);
    return failure instanceof TypePivotError && failure.code === 'damaged_file'
      ? failure
      : undefined;
  }

  /** A generator cannot end while it waits for its source, so the source is told as well. */
  cancel(reason?: unknown): Promise<unknown> {
    return Promise.all([this.#source.cancel(reason), this.#contents.return(undefined)]);
  }

  async *#open(head: Uint8Array): AsyncGenerator<Uint8Array> {
    const { whole } = this.#source;
    yield* this.#unpacked(this.#countedChunks(head), 0, whole && slicesOf(whole));
    // A file that was sliced was never streamed to its end.
    if (whole) {
      this.bytesRead = this.#source.totalBytes ?? this.bytesRead;
      await this.#source.cancel();
    }
  }

  #unpacked(chunks: Chunks, layers: number, whole?: Slices): Chunks {
    return byHead(chunks, (head, all) => {
      if (!isContainer(head)) return all;
      if (layers === MOST_LAYERS) {
        throw unsupported(`packed more than ${MOST_LAYERS} times over`, 'Unpack it first.');
      }
      if (isGzip(head)) {
        const inflated = gunzip(all, (bytes) => this.#weigh(bytes, layers));
        return this.#unpacked(this.#expansion.watch(inflated), layers + 1);
      }
      return this.#unzipped(whole ? this.#countedSlices(whole) : gathered(all), layers);
    });
  }

  async *#unzipped(slices: Slices | Promise<Slices>, layers: number): AsyncGenerator<Uint8Array> {
    const file = await slices;
    this.#weigh(file.size, layers);
    const zip = new Zip(file, await readDirectory(file), this.#expansion);
    if (zip.isWorkbook) {
      this.isWorkbook = true;
      this.#expansion.ratio = WORKBOOK_EXPANSION_RATIO;
      yield* workbookStream(zip, this.#choice);
      return;
    }
    const entry = zip.soleFile();
    if (entry) yield* this.#unpacked(zip.readWhole(entry), layers + 1);
  }

  /** Expansion is measured against the outermost layer, which is all that the sender had to send. */
  #weigh(packedBytes: number, layers: number): void {
    if (layers === 0) this.#expansion.packedBytes = packedBytes;
  }

  async *#countedChunks(head: Uint8Array): AsyncGenerator<Uint8Array> {
    for (let rest = head; ; ) {
      for (; rest.length > 0; rest = rest.subarray(PIECE_BYTES)) {
        this.bytesRead += Math.min(rest.length, PIECE_BYTES);
        yield rest.subarray(0, PIECE_BYTES);
      }
      const { done, value } = await this.#source.next();
      if (done) return;
      const chunk = asChunk(value);
      rest = typeof chunk === 'string' ? encode(chunk) : chunk;
    }
  }

  #countedSlices({ size, read }: Slices): Slices {
    this.bytesRead = 0;
    return {
      size,
      read: (start, end) => {
        this.bytesRead = Math.min(size, this.bytesRead + end - start);
        return read(start, end);
      },
    };
  }
}
