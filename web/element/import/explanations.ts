// Why a value does not fit, told as what its column takes. The library's own messages name types.
import type { Column, Profile } from 'typepivot';
import type { ImportStrings } from '../strings/words.js';
import type { Field } from './fields.js';

/** The first whose pattern a misfit has is the one that explains it. */
type Reason = [pattern: RegExp, text: string];

/** Plain data, so that the worker can word a download in the same way. */
export interface Explanations {
  byColumn: Map<string, Reason[]>;
  forRow: string;
}

const EMPTY = /^\s*$|^null$/;
const ZEROS_IN_FRONT = /^0\d+$/;
const ANYTHING = /^/;

function rangeOf({ bits = 64, unsigned, limits }: Column): [least: string, most: string] {
  const size = 2n ** BigInt(bits);
  const least = unsigned ? 0n : -size / 2n;
  return [String(limits?.min ?? least), String(limits?.max ?? least + size - 1n)];
}

/** `likeTheRest` adds an example, since a date or a number must be written as its column's are. */
function reasonsFor(
  say: ImportStrings,
  { label, column }: Field,
  likeTheRest: (need: string) => string,
): Reason[] {
  const { allowedValues, maxLength, precision, scale = 0 } = column;
  if (allowedValues) return [[ANYTHING, say.needsOneOf(label, allowedValues)]];
  switch (column.type) {
    case 'string': {
      const other: Reason = [ANYTHING, say.needsPlainText(label)];
      if (maxLength === undefined) return [other];
      return [
        [new RegExp(`^.{${maxLength + 1}}`, 'su'), say.needsShorterText(label, maxLength)],
        other,
      ];
    }
    case 'integer':
      return [
        [ZEROS_IN_FRONT, say.needsNoLeadingZeros(label)],
        [/^-?\d+$/, say.needsRange(label, ...rangeOf(column))],
        [ANYTHING, say.needsWholeNumber(label)],
      ];
    case 'decimal':
    case 'float': {
      const sized = precision
        ? say.needsDigits(label, precision - scale, scale)
        : say.needsNumber(label);
      return [
        [ZEROS_IN_FRONT, say.needsNoLeadingZeros(label)],
        [/\d/, likeTheRest(sized)],
        [ANYTHING, say.needsNumber(label)],
      ];
    }
    case 'boolean':
      return [[ANYTHING, say.needsYesOrNo(label)]];
    case 'date':
      return [[ANYTHING, likeTheRest(say.needsDate(label))]];
    case 'time':
      return [[ANYTHING, likeTheRest(say.needsTime(label))]];
    case 'timestamp':
    case 'timestamptz':
      return [[ANYTHING, likeTheRest(say.needsDateAndTime(label))]];
    default:
      return [[ANYTHING, likeTheRest(say.needsOther(label))]];
  }
}

function fittingExample(profile: Profile | undefined): string | undefined {
  const misfits = profile?.firstMisfits?.map(({ value }) => value) ?? [];
  return profile?.values ? profile.examples.find((value) => !misfits.includes(value)) : undefined;
}

/** `read` has the columns as the file's rows filled them. */
export function explanationsOf(say: ImportStrings, fields: Field[], read: Column[]): Explanations {
  const profiles = new Map(read.map(({ name, profile }) => [name, profile]));
  const byColumn = new Map<string, Reason[]>();
  for (const field of fields) {
    const example = fittingExample(profiles.get(field.name));
    const reasons = reasonsFor(say, field, (need) =>
      example ? `${need} ${say.forExample(example)}` : need,
    );
    if (field.column.nullable === false) reasons.unshift([EMPTY, say.needsValue(field.label)]);
    byColumn.set(field.name, reasons);
  }
  return { byColumn, forRow: say.rowRefused };
}

export function explain(
  { byColumn, forRow }: Explanations,
  { column = '', value }: { column?: string; value: string | null },
): string {
  return byColumn.get(column)?.find(([pattern]) => pattern.test(value ?? ''))?.[1] ?? forRow;
}
