// The engine reads UTF-8. Any other encoding is declared, and decoded here by TextDecoder.
import { type Diagnostic, TypePivotError } from './errors.js';
import type { Chunk } from './sources.js';

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new TypePivotError({
      code: 'invalid_option',
      message: `This runtime does not know the encoding ${JSON.stringify(encoding)}.`,
      option: ['encoding'],
      hint: 'Use a name such as windows-1252 or utf-16le.',
    });
  }
}

/** The encoding that a byte-order mark names. */
export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return first === 0xef && second === 0xbb && third === 0xbf ? 'utf-8' : undefined;
}

/**
 * Decodes the bytes that end at `end` in their file. At a fault the text stops with a byte that
 * UTF-8 never has, so that the engine reports its line.
 */
export function decode(decoder: TextDecoder, bytes: Uint8Array, end: number): Chunk {
  try {
    // Node 20 misreads Windows-1252 unless it decodes in stream mode.
    return decoder.decode(bytes, { stream: bytes.length > 0 });
  } catch {
    const halfUnit = decoder.encoding.startsWith('utf-16') ? (end - bytes.length) % 2 : 0;
    const text = new TextDecoder(decoder.encoding).decode(bytes.subarray(halfUnit), {
      stream: true,
    });
    const sound = new TextEncoder().encode(`${text.split('\uFFFD', 1)[0]} `);
    return sound.fill(0xff, -1);
  }
}

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** Legacy text of this length is UTF-8 by chance only if it has hardly a letter beyond ASCII. */
const JUDGED_BYTES = 4096;

/**
 * Notices UTF-8 where a legacy encoding was declared, as when a stored plan outlives an old export.
 * Such an encoding takes any bytes, and would turn `Zoë` into `ZoÃ«`.
 */
export class Utf8Watch {
  /** Set once the first text beyond ASCII has turned out to be UTF-8. */
  warning: Diagnostic | undefined;
  readonly #encoding: string;
  #asciiBytes = 0;
  #line = 1;
  #lastByte = 0;
  #hasJudged = false;

  constructor(encoding: string) {
    this.#encoding = encoding;
  }

  /** Looks at the bytes that start at `offset` in the file. Returns whether it needs more of them. */
  needsMore(bytes: Uint8Array, offset: number, isLast: boolean): boolean {
    if (this.#hasJudged) return false;
    const start = this.#pastAscii(bytes, Math.max(this.#asciiBytes - offset, 0));
    this.#asciiBytes = offset + start;
    const judged = bytes.subarray(start, start + JUDGED_BYTES);
    if (judged.length === 0) return false;
    if (judged.length < JUDGED_BYTES && !isLast) return true;
    this.#hasJudged = true;
    if (isUtf8(judged)) {
      this.warning = {
        code: 'likely_utf8',
        message: `Line ${this.#line} is UTF-8, which reads as other letters in ${this.#encoding}.`,
        line: this.#line,
        hint: 'Read this file as UTF-8.',
        cures: [{ label: 'Read it as UTF-8', infer: { encoding: 'utf-8' } }],
      };
    }
    return false;
  }

  #pastAscii(bytes: Uint8Array, from: number): number {
    let at = from;
    let last = this.#lastByte;
    for (let byte = bytes[at]; byte !== undefined && byte < 0x80; byte = bytes[++at]) {
      if (byte === CARRIAGE_RETURN || (byte === LINE_FEED && last !== CARRIAGE_RETURN))
        this.#line++;
      last = byte;
    }
    this.#lastByte = last;
    return at;
  }
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    // Only a full window may have been cut inside a character.
    decoderFor('utf-8').decode(bytes, { stream: bytes.length === JUDGED_BYTES });
    return true;
  } catch {
    return false;
  }
}
