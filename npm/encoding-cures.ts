// An encoding is never guessed. A person picks it, from how the offending line reads in each.
import type { Cure } from './errors.js';

/** By how often exports use them, which settles a tie. */
const USUAL_ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  macintosh: 'Old Mac',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  'euc-kr': 'Korean',
  big5: 'Traditional Chinese',
  'windows-1254': 'Turkish',
  'iso-8859-2': 'Central European, ISO',
  'windows-1253': 'Greek',
  'windows-1257': 'Baltic',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'koi8-r': 'Cyrillic, KOI8',
};
const MOST_CURES = 6;

/**
 * What a wrong encoding leaves in text, and a right one seldom does. These are strings, because the
 * Unicode classes of a literal are built when the module is parsed, which would slow every import.
 */
const ODDITIES: [pattern: string, flags: string][] = [
  // Controls, private characters and half-width kana.
  [String.raw`[\x80-\x9f\p{Co}\uff61-\uff9f]`, 'gu'],
  // A sign that touches a letter, other than a dash, a quotation mark or the degree sign.
  [
    String.raw`\p{L}[^\0-\x7f\p{L}\p{M}\p{Pd}\p{Pi}\p{Pf}\p{Z}\xb0]|[^\0-\x7f\p{L}\p{M}\p{Pd}\p{Pi}\p{Z}\xb0]\p{L}`,
    'gu',
  ],
  // A capital inside a word.
  [String.raw`\p{Ll}\p{Lu}`, 'gu'],
  // Two alphabets in a word.
  [String.raw`[a-z](?!\p{sc=Latin})\p{L}|(?!\p{sc=Latin})\p{L}[a-z]`, 'giu'],
  // A word with nothing but accented Latin letters.
  [String.raw`(?:(?![a-z])\p{sc=Latin}){3}`, 'giu'],
];

const oddnessOf = (text: string): number =>
  ODDITIES.reduce((sum, oddity) => sum + (text.match(new RegExp(...oddity))?.length ?? 0), 0);

/** Nothing if the bytes are not valid in that encoding, or this runtime lacks it. */
function readAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    // The bytes may end inside a character, but not inside the only one that tells.
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
    return /\P{ASCII}/u.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** A cure for each encoding in which a part of a line, given in hex, reads most like text. */
export function encodingCures(hex: string): Cure[] {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return Object.entries(USUAL_ENCODINGS)
    .flatMap(([encoding, name]) => {
      const text = readAs(encoding, bytes);
      return text === undefined ? [] : [{ encoding, name, text, oddness: oddnessOf(text) }];
    })
    .sort((one, other) => one.oddness - other.oddness)
    .slice(0, MOST_CURES)
    .map(({ encoding, name, text }) => ({
      label: `${name}: ${text.replace(/[\p{Cc}\p{Cf}]/gu, ' ')}`,
      infer: { encoding },
    }));
}
