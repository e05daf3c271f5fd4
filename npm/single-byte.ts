// TextDecoder and TextEncoder go through a string, and together take several times as long as the
// scan does. Where each byte is one character, TextDecoder is asked only for a table of them.

const SINGLE_BYTE = /^(windows-|iso-8859-|koi8-|macintosh|x-mac-)/;
/** UTF-8 never has this byte, so the engine reports the line of one that has no character. */
const NO_CHARACTER = Uint8Array.of(0xff);
const LONGEST_CHARACTER = 3;
export const BEYOND_ASCII = 0x80808080;

export const isSingleByte = (encoding: string): boolean => SINGLE_BYTE.test(encoding);

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class SingleByteDecoder {
  /** For each byte, its UTF-8 in the low three bytes and their number in the top one. */
  readonly #table = new Int32Array(256);
  #room = new Uint8Array();

  constructor(encoding: string) {
    const everyByte = Uint8Array.from(this.#table, (_, byte) => byte);
    // Node 20 misreads Windows-1252 unless it decodes in stream mode.
    const characters = new TextDecoder(encoding).decode(everyByte, { stream: true });
    const encoder = new TextEncoder();
    for (const [byte, character] of [...characters].entries()) {
      const utf8 = character === '\uFFFD' ? NO_CHARACTER : encoder.encode(character);
      this.#table[byte] = utf8.reduce(
        (all, next, at) => all | (next << (8 * at)),
        utf8.length << 24,
      );
    }
  }

  /** The bytes as UTF-8, which is valid until the next call. */
  decode(bytes: Uint8Array): Uint8Array {
    const needed = LONGEST_CHARACTER * bytes.length + 1;
    if (this.#room.length < needed) this.#room = new Uint8Array(needed);
    const size = transcode(viewOf(bytes), bytes.length, viewOf(this.#room), this.#table);
    return this.#room.subarray(0, size);
  }
}

function transcode(from: DataView, length: number, to: DataView, table: Int32Array): number {
  let size = 0;
  for (let at = 0; at < length; ) {
    // ASCII is copied eight bytes at a time, up to the first byte that is none.
    if (at + 8 <= length) {
      const first = from.getInt32(at, true);
      const second = from.getInt32(at + 4, true);
      to.setInt32(size, first, true);
      to.setInt32(size + 4, second, true);
      if (((first | second) & BEYOND_ASCII) === 0) {
        at += 8;
        size += 8;
        continue;
      }
      const isInFirst = (first & BEYOND_ASCII) !== 0;
      const marks = (isInFirst ? first : second) & BEYOND_ASCII;
      const ascii = (isInFirst ? 0 : 4) + ((31 - Math.clz32(marks & -marks)) >> 3);
      at += ascii;
      size += ascii;
    }
    const entry = table[from.getUint8(at++)] ?? 0;
    to.setInt32(size, entry, true);
    size += entry >> 24;
  }
  return size;
}
