import { TypePivotError } from './errors.js';
import type { ColumnOptions, InferSettings } from './infer-options.js';

const SPELLINGS = [
  'dateOrder',
  'decimalSeparator',
  'twoDigitYearStart',
  'assumeOffset',
  'nullValues',
  'moreNullValues',
  'emptyStringIsNull',
] as const;

const FOR_A_COLUMN = [...SPELLINGS, 'dateFormat', 'zoneOffsets', 'percentAs'] as const;

const FOR_THE_FILE = [
  ...SPELLINGS,
  'mapping',
  'conflictPolicy',
  'format',
  'encoding',
  'sheet',
  'recordPath',
  'flatten',
  'delimiter',
  'quote',
  'escape',
  'comment',
  'header',
  'headerRows',
  'skipRows',
  'skipFooter',
  'raggedRows',
  'trim',
  'textEscapes',
  'unwrapFormulas',
  'quotedLines',
] as const;

/** How one column of a file writes its values. */
export interface ColumnChoices extends Pick<ColumnOptions, (typeof FOR_A_COLUMN)[number]> {}

/** The options of `infer` that say how a file is read. None names a table, a type or any SQL. */
export interface Choices extends Pick<InferSettings, (typeof FOR_THE_FILE)[number]> {
  /** By the table's name for the column. */
  columns?: Record<string, ColumnChoices>;
}

const strangerIn = (record: unknown, known: readonly string[]): string | undefined =>
  Object.keys(Object(record)).find((key) => !known.includes(key));

/** The path of the first option that is not among the `Choices`. `infer` checks the values. */
export function beyondChoices(options: { columns?: object }): string[] | undefined {
  const stranger = strangerIn(options, [...FOR_THE_FILE, 'columns']);
  if (stranger !== undefined) return [stranger];
  for (const [name, entry] of Object.entries(options.columns ?? {})) {
    const key = strangerIn(entry, FOR_A_COLUMN);
    if (key !== undefined) return ['columns', name, key];
  }
  return undefined;
}

function refusal(message: string, option?: string[]): TypePivotError {
  return new TypePivotError({
    code: 'invalid_option',
    message,
    option,
    hint: 'Send the choices as the import screen gave them.',
  });
}

/**
 * Reads the choices that a browser sent, as JSON text or already parsed. It refuses any option that
 * does more than say how the file is read, so the result is safe to pass to `infer` beside `into`.
 *
 * @throws {TypePivotError} `invalid_option`, for anything else.
 * @example
 * const schema = await infer(file, { ...readChoices(form.get('choices')), into: contacts });
 */
export function readChoices(sent: unknown): Choices {
  let choices = sent;
  try {
    if (typeof sent === 'string') choices = JSON.parse(sent);
  } catch {
    throw refusal('The choices are not valid JSON.');
  }
  if (Object.prototype.toString.call(choices) !== '[object Object]') {
    throw refusal('The choices must be an object.');
  }
  const path = beyondChoices(choices as Choices);
  if (path) throw refusal(`${JSON.stringify(path.join('.'))} is not a choice.`, path);
  return choices as Choices;
}
