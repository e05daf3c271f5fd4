// Finds types by what people paste or type: `varchar(255)`, `sql server money`, `time of day`.
import type { Type } from 'typepivot';
import type { Dialect, Entry } from './data.js';

/** What each portable type is called in the catalogue. */
export const KINDS: Record<Type, string> = {
  boolean: 'True or false',
  integer: 'Whole number',
  decimal: 'Exact decimal',
  float: 'Floating-point number',
  string: 'Text',
  uuid: 'UUID',
  binary: 'Bytes',
  date: 'Calendar date',
  time: 'Time of day',
  timestamp: 'Timestamp without time zone',
  timestamptz: 'Timestamp with time zone',
  json: 'JSON',
  object: 'Object',
  array: 'Array',
};

export interface Hit {
  entry: Entry;
  /** The name to resolve. It is the search's own if that gives this type a size. */
  spelling: string;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** A name without its arguments, letter case or punctuation. A bracket may still be open. */
const plainName = (text: string): string =>
  wordsOf(text.replace(/\([^)]*\)?|<.*|\[[^\]]*\]?/g, ' ')).join(' ');

const namesOf = ({ type, aliases }: Entry): string[] => [type, ...aliases].map(plainName);
const spellingsOf = ({ name, title, aliases }: Dialect): string[] => [title, name, ...aliases];
const hasPhrase = (text: string, phrase: string): boolean => ` ${text} `.includes(` ${phrase} `);

/** Parts a search into the dialects that it names, and the rest. */
function withoutDialects(search: string, dialects: Dialect[]): { named: string[]; rest: string } {
  const named: string[] = [];
  let rest = search;
  for (const dialect of dialects) {
    // People part a name in their own way: `sqlserver`, `SQL-Server`, `big query`.
    const phrases = spellingsOf(dialect).map((name) => [...wordsOf(name).join('')].join('[ _-]*'));
    const longestFirst = phrases.sort((one, other) => other.length - one.length);
    const shorter = rest.replace(new RegExp(`\\b(?:${longestFirst.join('|')})\\b`, 'gi'), ' ');
    if (shorter !== rest) named.push(dialect.name);
    rest = shorter;
  }
  return { named, rest: rest.trim() };
}

/** Only the last word may be unfinished, so that `with time zone` does not find `without`. */
function matches(entry: Entry, phrase: string, dialect: Dialect | undefined): boolean {
  const { portableType, logicalType, meaning = '' } = entry;
  const about = [KINDS[portableType], portableType, logicalType, meaning];
  const text = wordsOf([entry.type, ...entry.aliases, ...about].join(' ')).join(' ');
  const words = phrase.split(' ');
  const last = words.pop() ?? '';
  const startsDialect = (start: string): boolean =>
    !!dialect && spellingsOf(dialect).some((spelling) => plainName(spelling).startsWith(start));
  return (
    startsDialect(phrase) ||
    (words.every((word) => hasPhrase(text, word)) && (text.includes(last) || startsDialect(last)))
  );
}

/** The lowest comes first. */
function rankOf(entry: Entry, phrase: string): number {
  const names = namesOf(entry);
  const tests = [
    names[0] === phrase,
    names.includes(phrase),
    names.some((name) => name.startsWith(phrase)),
    names.some((name) => name.includes(phrase)),
    true,
  ];
  return tests.indexOf(true);
}

export function find(search: string, entries: Entry[], dialects: Dialect[]): Hit[] {
  const { named, rest } = withoutDialects(search, dialects);
  const phrase = plainName(rest);
  const candidates = entries.filter(({ dialect }) => named.length === 0 || named.includes(dialect));
  const dialectOf = (entry: Entry) => dialects.find(({ name }) => name === entry.dialect);

  let found = candidates.filter((entry) => matches(entry, phrase, dialectOf(entry)));
  if (found.length === 0) {
    // A type's name may stand among other words, as in `int not null` or `Nullable(String)`.
    const text = wordsOf(rest).join(' ');
    found = candidates.filter((entry) => namesOf(entry).some((name) => hasPhrase(text, name)));
  }
  const hasSize = /\(\s*\d[^()]*\)/.test(rest);
  return found
    .map((entry) => ({ entry, rank: rankOf(entry, phrase) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ entry }) => {
      const isSized = hasSize && entry.takesArguments && namesOf(entry).includes(phrase);
      return { entry, spelling: isSized ? rest : entry.type };
    });
}
