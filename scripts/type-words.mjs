// What a type holds, in words, for the type pages and the site's catalogue.

/** @type {Record<string, string>} */
const TRAITS_OF_VALUES = {
  noNaN: 'no NaN',
  noInfinity: 'no Infinity',
  noSubnormal: 'no subnormal numbers',
  noNul: 'no NUL character',
  emptyIsNull: 'an empty string is NULL',
  asciiOnly: 'only ASCII is safe',
  keepsOffset: 'keeps the offset',
  roundsNumbers: 'may round long numbers',
  objectsOnly: 'objects only',
  noNull: 'cannot be NULL',
};

/** @type {Record<string, string>} */
const TRAITS = {
  ...TRAITS_OF_VALUES,
  sourceOnly: 'source only',
  onRequest: 'written only for an override',
  needsDialect: 'only when the source names this dialect',
};

/** The other traits say when `plan` uses the type. @param {string} trait */
export const isAboutValues = (trait) => trait in TRAITS_OF_VALUES;

export const UNITS = { characters: 'characters', bytes: 'bytes', utf16: 'UTF-16 units' };

/** @param {number} count */
export const grouped = (count) => count.toLocaleString('en-US');

/** @param {import('typepivot').StoredType} holds */
export function limitsOf(holds) {
  const unit = UNITS[holds.type === 'binary' ? 'bytes' : (holds.lengthUnit ?? 'characters')];
  return [
    holds.bits && `${holds.bits} bits`,
    holds.unsigned && 'unsigned',
    holds.precision && `${holds.precision} digits`,
    holds.integerDigits && `${holds.integerDigits} before the point`,
    holds.scale !== undefined && `scale ${holds.scale}`,
    holds.maxLength && `${grouped(holds.maxLength)} ${unit}`,
    holds.maxBytes && `${grouped(holds.maxBytes)} bytes`,
    holds.maxDepth && `${holds.maxDepth} levels`,
    holds.fractionalDigits !== undefined && `${holds.fractionalDigits} fractional digits`,
    holds.min && `from ${holds.min.replace('T', ' ')}`,
    holds.max && `to ${holds.max.replace('T', ' ')}`,
    ...(holds.traits ?? []).map((trait) => TRAITS[trait]),
  ]
    .filter(Boolean)
    .join(', ');
}
