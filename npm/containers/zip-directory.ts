// The list of files at the end of a zip (PKWARE's APPNOTE.TXT, §4.3). Only this list is trusted for
// sizes and checksums, as a writer that streams leaves them out of each file's own header.
import { damaged, MB, tooLarge } from './refusals.js';
import type { Slices } from './slices.js';

export interface ZipEntry {
  name: string;
  isEncrypted: boolean;
  /** How it was compressed. */
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  /** Where its own header is. */
  offset: number;
}

/** The signature that each kind of record starts with, and the size of its fixed fields. */
const RECORDS = {
  fileHeader: { signature: 0x04034b50, size: 30 },
  entry: { signature: 0x02014b50, size: 46 },
  end: { signature: 0x06054b50, size: 22 },
  zip64End: { signature: 0x06064b50, size: 56 },
  zip64Locator: { signature: 0x07064b50, size: 20 },
};
type RecordKind = (typeof RECORDS)[keyof typeof RECORDS];

const LONGEST_COMMENT = 0xffff;
const MOST_DIRECTORY_BYTES = 8 * MB;
/** A field with this value is given in 64 bits elsewhere. */
const IN_ZIP64 = 0xffffffff;
const ZIP64_EXTRA_ID = 1;

/** The little-endian number of `size` bytes at `at`. */
const numberAt = (bytes: Uint8Array, at: number, size: number): number =>
  bytes.subarray(at, at + size).reduceRight((value, byte) => value * 256 + byte, 0);

const isRecordAt = (bytes: Uint8Array, at: number, { signature, size }: RecordKind): boolean =>
  at >= 0 &&
  at + size <= bytes.length &&
  bytes[at] === 0x50 &&
  numberAt(bytes, at, 4) === signature;

async function readRecord(file: Slices, at: number, kind: RecordKind): Promise<Uint8Array> {
  const record = at < file.size ? await file.read(at, at + kind.size) : new Uint8Array();
  if (!isRecordAt(record, 0, kind)) throw damaged('the zip points to a record that is not there');
  return record;
}

interface Directory {
  count: number;
  size: number;
  start: number;
}

async function findDirectory(file: Slices): Promise<Directory> {
  const { end, zip64End, zip64Locator } = RECORDS;
  const tailSize = Math.min(file.size, zip64Locator.size + end.size + LONGEST_COMMENT);
  const tail = await file.read(file.size - tailSize, file.size);
  const at = tail.findLastIndex((_, index) => isRecordAt(tail, index, end));
  if (at < 0) throw damaged('the workbook or zip lacks the list of contents at its end');
  const locatorAt = at - zip64Locator.size;
  if (!isRecordAt(tail, locatorAt, zip64Locator)) {
    const field = (offset: number, bytes: number) => numberAt(tail, at + offset, bytes);
    return { count: field(10, 2), size: field(12, 4), start: field(16, 4) };
  }
  const record = await readRecord(file, numberAt(tail, locatorAt + 8, 8), zip64End);
  const field = (offset: number) => numberAt(record, offset, 8);
  return { count: field(32), size: field(40), start: field(48) };
}

/** Replaces the fields that were too large for 32 bits. They come in this order. */
function applyZip64(entry: ZipEntry, extras: Uint8Array): void {
  let at = 0;
  while (at < extras.length && numberAt(extras, at, 2) !== ZIP64_EXTRA_ID) {
    at += 4 + numberAt(extras, at + 2, 2);
  }
  at += 4;
  for (const field of ['size', 'packedSize', 'offset'] as const) {
    if (entry[field] !== IN_ZIP64 || at + 8 > extras.length) continue;
    entry[field] = numberAt(extras, at, 8);
    at += 8;
  }
}

export async function readDirectory(file: Slices): Promise<ZipEntry[]> {
  const { count, size, start } = await findDirectory(file);
  if (start + size > file.size) throw damaged("the zip's list of contents lies past its end");
  if (size > MOST_DIRECTORY_BYTES) {
    throw tooLarge(
      `The zip's list of contents is past the limit of ${MOST_DIRECTORY_BYTES / MB} MB.`,
      'Unpack it, and pass the file that holds the table.',
    );
  }
  const directory = await file.read(start, start + size);
  const decoder = new TextDecoder();
  const entries: ZipEntry[] = [];
  let at = 0;
  while (isRecordAt(directory, at, RECORDS.entry)) {
    const field = (offset: number, bytes: number) => numberAt(directory, at + offset, bytes);
    const nameAt = at + RECORDS.entry.size;
    const extrasAt = nameAt + field(28, 2);
    const commentAt = extrasAt + field(30, 2);
    const entry: ZipEntry = {
      name: decoder.decode(directory.slice(nameAt, extrasAt)).replaceAll('\\', '/'),
      isEncrypted: (field(8, 2) & 1) === 1,
      method: field(10, 2),
      crc: field(16, 4),
      packedSize: field(20, 4),
      size: field(24, 4),
      offset: field(42, 4),
    };
    applyZip64(entry, directory.subarray(extrasAt, commentAt));
    entries.push(entry);
    at = commentAt + field(32, 2);
  }
  // A wrong length in one entry can hide all those after it.
  if (at < directory.length || entries.length < count) {
    throw damaged("the zip's list of contents is broken");
  }
  return entries;
}

/** Where an entry's packed bytes start. */
export async function startOf(file: Slices, { offset, packedSize }: ZipEntry): Promise<number> {
  const header = await readRecord(file, offset, RECORDS.fileHeader);
  const start = offset + header.length + numberAt(header, 26, 2) + numberAt(header, 28, 2);
  if (start + packedSize > file.size) throw damaged('a file in the zip runs past its end');
  return start;
}
