// Words by which a person can tell a file's encoding. This runs in the worker.
import { GZIP_START, startsWith, ZIP_START } from '../worker/watched.js';

const SEARCHED_BYTES = 4 * 2 ** 20;
const WORDS_SHOWN = 4;
const WORD_BYTES = 40;
/** Digits, spaces and the usual separators are below this, in all of the encodings on offer. */
const FIRST_LETTER = 0x41;
const FIRST_NOT_ASCII = 0x80;

/** For each byte that is not ASCII, the first word that has it. */
function tellingWords(bytes: Uint8Array): Uint8Array[] {
  const seen = new Set<number>();
  const words: Uint8Array[] = [];
  let start = 0;
  let tells = false;
  for (let at = 0; at <= bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte < FIRST_LETTER) {
      if (tells) words.push(bytes.subarray(start, Math.min(at, start + WORD_BYTES)));
      start = at + 1;
      tells = false;
    } else if (byte >= FIRST_NOT_ASCII && !seen.has(byte)) {
      seen.add(byte);
      tells = true;
    }
  }
  return words;
}

/**
 * A few words as each encoding reads them. One line seldom tells the encodings apart, so the words
 * are those that do. An encoding that reads the whole file like an earlier one is left out.
 */
export async function textSamples({ file, encodings }: { file: Blob; encodings: string[] }) {
  if ((await startsWith(file, ZIP_START)) || (await startsWith(file, GZIP_START))) return undefined;
  const words = tellingWords(new Uint8Array(await file.slice(0, SEARCHED_BYTES).arrayBuffer()));
  if (words.length === 0) return undefined;
  const sample = (encoding: string, shown: Uint8Array[]): string =>
    shown.map((word) => new TextDecoder(encoding).decode(word, { stream: true })).join(', ');
  const readings = (shown: Uint8Array[]): number =>
    new Set(encodings.map((encoding) => sample(encoding, shown))).size;

  const telling: Uint8Array[] = [];
  for (const word of words) {
    if (readings([...telling, word]) > readings(telling)) telling.push(word);
  }
  const shown = [...new Set([...telling, ...words])].slice(
    0,
    Math.max(telling.length, WORDS_SHOWN),
  );
  const samples = encodings.map((encoding) => [encoding, sample(encoding, shown)] as const);
  const isFirst = (text: string, at: number) =>
    samples.findIndex(([, other]) => other === text) === at;
  return new Map(samples.filter(([, text], at) => file.size > SEARCHED_BYTES || isFirst(text, at)));
}
