import { HEAD_BYTES } from './containers/chunks.js';
import { Container } from './containers/container.js';
import { isContainer } from './containers/signatures.js';
import type { SheetChoice } from './containers/workbook.js';
import { decode, decoderFor, markedEncoding, Utf8Watch } from './decoding.js';
import { type Diagnostic, TypePivotError } from './errors.js';
import { asChunk, type Chunk, type Data, type OpenedSource, openSource } from './sources.js';

export type { Chunk, Data } from './sources.js';

/** Small enough to stay in the processor's cache between the copy and the scan. */
const CHUNK_SIZE = 256 * 1024;
/** The string that a larger chunk decodes to would take fresh pages of memory each time. */
const ENCODED_CHUNK_SIZE = 32 * 1024;

/** The parts of a schema that say how to open a file. */
interface Reading extends SheetChoice {
  options?: SheetChoice['options'] & { encoding?: string };
  warnings?: Diagnostic[];
}

/** Any kind of data as a run of chunks that the engine can read. */
export class Input {
  /** What the bytes were decoded from. Known after the first `read`. */
  encoding = 'utf-8';
  readonly totalBytes: number | undefined;
  /** A file's name. */
  readonly name: string | undefined;

  readonly #source: OpenedSource;
  readonly #reading: Reading;
  /** Takes the source's place if that turns out to be a gzip, a zip or a workbook. */
  #container: Container | undefined;
  /** How much has been handed on, once it was unpacked. */
  #offset = 0;
  #rest: Chunk = '';
  #hasBegun = false;
  #hasEnded = false;
  #decoder: TextDecoder | undefined;
  #watch: Utf8Watch | undefined;
  #refusesUtf8 = false;

  constructor(data: Data, reading: Reading = {}) {
    const encoding = reading.options?.encoding;
    this.#reading = reading;
    this.#source = openSource(data);
    this.totalBytes = this.#source.totalBytes;
    this.name = this.#source.name;
    try {
      if (encoding !== undefined) this.#decoder = decoderFor(encoding);
    } catch (error) {
      this.cancel(error);
      throw error;
    }
  }

  /** Reads in the plan's encoding, and refuses UTF-8 unless the planned file passed for that too. */
  static forPlan(data: Data, plan: { schema?: Reading } | undefined): Input {
    const { options, file, warnings } = plan?.schema ?? {};
    const input = new Input(data, { options, file });
    input.#refusesUtf8 = !warnings?.some?.((warning) => warning?.code === 'likely_utf8');
    return input;
  }

  /** How much of the source has been read: bytes, or the characters of a string. */
  get bytes(): number {
    return this.#container?.bytesRead ?? this.#offset;
  }

  /** What is in doubt about the bytes that were read. */
  get warnings(): Diagnostic[] {
    return this.#watch?.warning ? [this.#watch.warning] : [];
  }

  /** The next chunk, which is valid until the next call, or undefined at the end. */
  async read(): Promise<Chunk | undefined> {
    while (this.#needsMore() && !this.#hasEnded) {
      // Copied, because a source may reuse its buffer.
      const held = typeof this.#rest === 'string' ? '' : Uint8Array.from(this.#rest);
      const { done, value } = await (this.#container ?? this.#source).next();
      this.#hasEnded = done === true;
      this.#rest = done ? held : join(held, asChunk(value));
    }
    if (this.#refusesUtf8 && this.#watch?.warning) {
      const hint = 'Read this file as UTF-8, though the plan names another encoding.';
      throw new TypePivotError({ ...this.#watch.warning, code: 'invalid_encoding', hint });
    }
    const chunk = this.#take();
    if (this.#decoder && (typeof chunk !== 'string' || chunk === '')) {
      const decoded = decode(this.#decoder, chunk === '' ? new Uint8Array() : chunk, this.#offset);
      // Nothing after a fault is read.
      if (typeof decoded !== 'string') this.#stop();
      return decoded.length > 0 || chunk.length > 0 ? decoded : undefined;
    }
    return chunk.length > 0 ? chunk : undefined;
  }

  /** The error that stopped the reading, or else the damage to a packed file that lay behind it. */
  async causeOf(error: unknown): Promise<unknown> {
    const isAboutRow = error instanceof TypePivotError && error.line !== undefined;
    return (isAboutRow && (await this.#container?.findDamage())) || error;
  }

  /** Lets go of the source. It never fails, and does not wait for a source that hangs. */
  cancel(reason?: unknown): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#rest = '';
    (async () => (this.#container ?? this.#source).cancel(reason))().catch(() => {});
  }

  #stop(): void {
    this.cancel();
    this.#rest = '';
    this.#decoder = undefined;
  }

  /** The encoding is settled on the same bytes however they were cut, so a few may be held back. */
  #needsMore(): boolean {
    const rest = this.#rest;
    if (!this.#hasBegun) {
      const awaitsMark = rest.length < (typeof rest === 'string' ? 1 : HEAD_BYTES);
      if (awaitsMark && !this.#hasEnded) return true;
      if (!this.#container && typeof rest !== 'string' && isContainer(rest)) {
        this.#container = new Container(rest, this.#source, this.#reading);
        this.#rest = '';
        this.#hasEnded = false;
        return true;
      }
      this.#chooseDecoder();
    }
    if (rest.length === 0) return true;
    return typeof rest !== 'string' && !!this.#watch?.needsMore(rest, this.#offset, this.#hasEnded);
  }

  #chooseDecoder(): void {
    this.#hasBegun = true;
    const rest = this.#rest;
    const isUtf8 = typeof rest === 'string' || this.#container?.isWorkbook;
    const marked = isUtf8 ? 'utf-8' : markedEncoding(rest);
    this.encoding = marked ?? this.#decoder?.encoding ?? 'utf-8';
    this.#decoder = this.encoding === 'utf-8' ? undefined : decoderFor(this.encoding);
    if (!this.encoding.startsWith('utf-')) this.#watch = new Utf8Watch(this.encoding);
  }

  #take(): Chunk {
    const rest = this.#rest;
    let size = Math.min(rest.length, this.#decoder ? ENCODED_CHUNK_SIZE : CHUNK_SIZE);
    if (typeof rest === 'string') {
      // A pair of surrogates stays together.
      if ((rest.codePointAt(size - 1) ?? 0) > 0xffff) size += 1;
      this.#rest = rest.slice(size);
    } else {
      this.#rest = size === rest.length ? '' : rest.subarray(size);
    }
    this.#offset += size;
    if (size === rest.length) return rest;
    return typeof rest === 'string' ? rest.slice(0, size) : rest.subarray(0, size);
  }
}

function join(held: Chunk, next: Chunk): Chunk {
  if (held.length === 0) return next;
  const bytes = typeof next === 'string' ? new TextEncoder().encode(next) : next;
  const joined = new Uint8Array(held.length + bytes.length);
  joined.set(held as Uint8Array);
  joined.set(bytes, held.length);
  return joined;
}

/** The part of a bound class that takes chunks. */
export interface ChunkSink {
  /** An address with room for that many bytes, or 0 if there is none. */
  reserve(bytes: number): number;
}

let encoder: TextEncoder | undefined;

/** Puts a chunk into the engine's memory as UTF-8. Returns its size, or undefined with no room. */
export function copyChunk(
  glue: { HEAPU8: Uint8Array<ArrayBuffer> },
  sink: ChunkSink,
  chunk: Chunk,
): number | undefined {
  const room = typeof chunk === 'string' ? 3 * chunk.length : chunk.length;
  const address = sink.reserve(room);
  if (address === 0) return undefined;
  if (typeof chunk !== 'string') {
    glue.HEAPU8.set(chunk, address);
    return room;
  }
  encoder ??= new TextEncoder();
  return encoder.encodeInto(chunk, glue.HEAPU8.subarray(address, address + room)).written;
}
