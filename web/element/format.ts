// Numbers and dates as a locale writes them.

const BYTE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

export interface Format {
  number(value: number): string;
  /** "1 row", "2,000 rows". It knows English plurals only, so it is for the strings files. */
  count(value: number, noun: string): string;
  /** Rounds down, so that 100% means all. */
  percent(share: number): string;
  fileSize(bytes: number): string;
  /** Plain digits such as `-1200.50`, with none of them lost. Other text stays as it is. */
  decimal(digits: string): string;
  /** An ISO date with its month in words. A time that follows it, or other text, stays as it is. */
  date(iso: string): string;
  /** "a, b and c". */
  list(items: string[]): string;
}

/** A tag that is not valid, such as `en_US`, gives the browser's locale. */
function validLocales(locale: string | undefined): string[] {
  try {
    return Intl.getCanonicalLocales(locale);
  } catch {
    return [];
  }
}

export function formatFor(locale: string | undefined): Format {
  const locales = validLocales(locale);
  const numbers = new Intl.NumberFormat(locales);
  const shares = new Intl.NumberFormat(locales, { style: 'percent', maximumFractionDigits: 1 });
  const days = new Intl.DateTimeFormat(locales, {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });
  const lists = new Intl.ListFormat(locales);
  const point = numbers.formatToParts(0.5).find(({ type }) => type === 'decimal')?.value;
  return {
    number: (value) => numbers.format(value),
    count: (value, noun) => `${numbers.format(value)} ${noun}${value === 1 ? '' : 's'}`,
    percent: (share) => shares.format(Math.floor(share * 1000 + 1e-9) / 1000),
    fileSize(bytes) {
      const power = Math.floor(Math.log10(Math.max(bytes, 1)) / 3);
      return (bytes / 1000 ** power).toLocaleString(locales, {
        style: 'unit',
        unit: BYTE_UNITS[power],
        unitDisplay: power === 0 ? 'long' : 'short',
        maximumFractionDigits: 1,
      });
    },
    decimal(digits) {
      const [, whole, fraction] = /^(-?\d{1,300})(?:\.(\d+))?$/.exec(digits) ?? [];
      if (whole === undefined) return digits;
      // Given as text, a number keeps all its digits, and the sign of -0.
      const written = numbers.format(whole as `${number}`);
      return fraction === undefined ? written : `${written}${point}${fraction}`;
    },
    date(iso) {
      const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(iso) ?? [];
      const instant = Date.parse(day ?? '');
      if (Number.isNaN(instant)) return iso;
      return time === undefined ? days.format(instant) : `${days.format(instant)} ${time}`;
    },
    list: (items) => lists.format(items),
  };
}
