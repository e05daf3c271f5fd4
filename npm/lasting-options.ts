import type { StoredInferOptions } from './schema.js';

const LASTING_OPTIONS = [
  'nullValues',
  'moreNullValues',
  'emptyStringIsNull',
  'twoDigitYearStart',
  'assumeOffset',
  'comment',
];

/**
 * The options that say what values mean, which no file shows. A file's shape is sniffed afresh, and
 * `plan` weighs the earlier date order and decimal separator against the new rows itself.
 */
export function lastingOptions({ columns, ...options }: StoredInferOptions): StoredInferOptions {
  const lasting = (given: object) =>
    Object.fromEntries(Object.entries(given).filter(([name]) => LASTING_OPTIONS.includes(name)));
  const entries = Object.entries(columns ?? {})
    .map(([path, entry]) => [path, lasting(entry)] as const)
    .filter(([, entry]) => Object.keys(entry).length > 0);
  return {
    ...lasting(options),
    ...(entries.length > 0 && { columns: Object.fromEntries(entries) }),
  };
}
