import { gunzip } from '#loader';
import type { Chunks } from './chunks.js';
import type { Expansion } from './expansion.js';
import { damaged, SAVE_AS_XLSX, shown, unsupported } from './refusals.js';
import type { Slices } from './slices.js';
import { startOf, type ZipEntry } from './zip-directory.js';

const STORED = 0;
const DEFLATED = 8;
const OTHER_METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
};

const UNPACK = 'Unpack it, and pass the file that holds the table.';
const EXPORT = 'Copy its table into a spreadsheet, and save that as .xlsx or CSV.';

/** Documents that are zips, each known by a file that it holds. */
const OTHER_DOCUMENTS: [holds: RegExp, what: string, hint: string][] = [
  [/^xl\/workbook\.bin$/i, 'a binary Excel workbook (.xlsb)', SAVE_AS_XLSX],
  [/^META-INF\/manifest\.xml$/, 'an OpenDocument file, such as a spreadsheet (.ods)', SAVE_AS_XLSX],
  [/^Index\/Document\.iwa$/, 'an Apple Numbers or Pages file', 'Export it to Excel or CSV.'],
  [/^word\/document\d?\.xml$/i, 'a Word document', EXPORT],
  [/^ppt\/presentation\.xml$/i, 'a PowerPoint presentation', EXPORT],
];
const WORKBOOK_PART = /^\/?(_rels\/\.rels|xl\/workbook\.xml)$/i;
/** Folders, and what macOS and Windows put beside a file. */
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;
const NOTES = /(^|\/)(read_?me|licen[cs]e)(\.(txt|md|html|pdf))?$/i;

/** A look at a sheet's start needs little. Later slices are larger, as each costs a wait. */
const FIRST_SLICE_BYTES = 4 * 1024;
const LARGEST_SLICE_BYTES = 256 * 1024;
const LARGEST_STORED_BLOCK = 0xffff;
/** At best, two bits stand for 258 bytes. */
const MOST_DEFLATE_RATIO = 1032;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);

const littleEndian = (value: number, size: number): number[] =>
  Array.from({ length: size }, (_, at) => (value >>> (8 * at)) & 0xff);

/** How deflate announces bytes that are not compressed (RFC 1951, §3.2.4). */
const storedBlockHeader = (size: number, isLast: boolean): Uint8Array =>
  Uint8Array.of(Number(isLast), ...littleEndian(size, 2), ...littleEndian(~size, 2));

function requireReadable(entry: ZipEntry): void {
  if (entry.isEncrypted) {
    throw unsupported('an encrypted zip', 'Unpack it with its password, and pass what it holds.');
  }
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    const method = OTHER_METHODS[entry.method] ?? `method ${entry.method}`;
    throw unsupported(`a zip that was compressed with ${method}`, UNPACK);
  }
  if (entry.size > entry.packedSize * MOST_DEFLATE_RATIO) {
    throw damaged(`${shown(entry.name)} cannot be as large as the zip says`);
  }
}

export class Zip {
  readonly entries: readonly ZipEntry[];
  readonly #file: Slices;
  readonly #expansion: Expansion;

  constructor(file: Slices, entries: readonly ZipEntry[], expansion: Expansion) {
    this.entries = entries;
    this.#file = file;
    this.#expansion = expansion;
    for (const [holds, what, hint] of OTHER_DOCUMENTS) {
      if (this.#holds(holds)) throw unsupported(what, hint);
    }
  }

  get isWorkbook(): boolean {
    return this.#holds(WORKBOOK_PART);
  }

  /** The one file that can hold the table. Undefined if there is none. */
  soleFile(): ZipEntry | undefined {
    const files = this.entries.filter(({ name }) => !CLUTTER.test(name));
    const data = files.length > 1 ? files.filter(({ name }) => !NOTES.test(name)) : files;
    if (data.length === 1 || files.length === 0) return data[0];
    const names = files.slice(0, 5).map(({ name }) => shown(name));
    const more = files.length > names.length ? ' and more' : '';
    throw unsupported(`a zip of several files: ${names.join(', ')}${more}`, UNPACK);
  }

  /** Refuses at once an entry that says it is too large. */
  readWhole(entry: ZipEntry): Chunks {
    requireReadable(entry);
    this.#expansion.expect(entry.size);
    return this.read(entry);
  }

  /** For a reader that may stop early. The checksum is checked at the end. */
  async *read(entry: ZipEntry): AsyncGenerator<Uint8Array> {
    requireReadable(entry);
    let size = 0;
    for await (const chunk of this.#expansion.watch(gunzip(this.#asGzip(entry)))) {
      size += chunk.length;
      if (size > entry.size) throw damaged(`${shown(entry.name)} is larger than the zip says`);
      yield chunk;
    }
  }

  /** An entry differs from a gzip only in its wrapping, so one inflater reads and checks both. */
  async *#asGzip(entry: ZipEntry): AsyncGenerator<Uint8Array> {
    const isStored = entry.method === STORED || entry.packedSize === 0;
    const largest = isStored ? LARGEST_STORED_BLOCK : LARGEST_SLICE_BYTES;
    let at = await startOf(this.#file, entry);
    const end = at + entry.packedSize;
    yield GZIP_HEADER;
    for (let size = FIRST_SLICE_BYTES; at < end; size = Math.min(4 * size, largest)) {
      const slice = await this.#file.read(at, Math.min(at + size, end));
      at += size;
      if (isStored) yield storedBlockHeader(slice.length, false);
      yield slice;
    }
    if (isStored) yield storedBlockHeader(0, true);
    yield Uint8Array.of(...littleEndian(entry.crc, 4), ...littleEndian(entry.size, 4));
  }

  #holds(name: RegExp): boolean {
    return this.entries.some((entry) => name.test(entry.name));
  }
}
