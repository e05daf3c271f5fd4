import type { DialectName } from './dialect-names.js';
import type { Diagnostic } from './errors.js';
import type { ColumnFacts, TableFacts } from './facts.js';
import type {
  ColumnOptions,
  Contract,
  InferSettings,
  RegistrySchema,
  SourceColumns,
} from './infer-options.js';
import type { OdcsContract } from './odcs-types.js';
import type {
  ConflictPolicy,
  DateOrder,
  Dimensions,
  Encoded,
  FileShape,
  LogicalType,
  Type,
} from './vocabulary.js';

/** How a column writes its values. `convert` reads them by it. */
export interface Spelling {
  dateOrder?: DateOrder;
  decimalSeparator?: '.' | ',';
  /** The currency sign or unit that is set aside from each number. */
  unit?: string;
  /** An unquoted `NA` is NULL, because all other text in the column is quoted. */
  bareMarkersAreNull?: boolean;
  /** The column has unquoted empty cells too, so `""` is not its way to write NULL. */
  quotedEmptyIsText?: boolean;
  /** A year and a month stand for the first day of that month. */
  monthsAreDates?: boolean;
  /** `20240128` is a date. */
  digitsAreDates?: boolean;
  /** `(2.25)` and `2.25-` are negative, as they are in any column with a unit. */
  hasLedgerSigns?: boolean;
  /** An unquoted `NULL` in text is NULL, as the file's typed columns show. */
  bareNullIsNull?: boolean;
}

/** What a date order or a decimal separator rests on. Plain `assumed` is from release 0.1. */
export type Basis =
  | `proved_by_${'option' | 'contract' | 'values' | 'format'}`
  | `assumed_from_${'other_columns' | 'earlier_rows' | 'delimiter'}`
  | 'assumed';

/** What a spelling rests on, and so how far it holds for the next file. */
export interface Grounds {
  dateOrder?: Basis;
  decimalSeparator?: Basis;
  /** Those of the files that it holds for, with `''` for a file that has none. */
  delimiters: string[];
  /** The marks between day, month and year that the order holds for, such as `/`. */
  dateMarks?: string;
  /** How many cells in another spelling were accepted as misfits. */
  exceptions?: number;
  /** The numbers are known to be quantities, and not codes. */
  areQuantities?: boolean;
}

/** What the rows showed about a column. Counts of zero and flags that are false may be left out. */
export interface Profile {
  /** The type that the range and the digits were measured as. */
  type: Type;
  /** `values` that fit, `nulls` and `misfits` add up to the cells read. */
  values: number;
  nulls: number;
  misfits: number;
  emptyStrings?: number;
  /** Plain digits, or ISO 8601 in whole seconds. A decimal's range is rounded to a double. */
  min?: string;
  max?: string;
  integerDigits?: number;
  scale?: number;
  fractionalDigits?: number;
  /** The longest value as text, in characters. */
  maxLength: number;
  /** The longest value as text, in UTF-8 bytes. */
  maxBytes: number;
  hasNaN?: boolean;
  hasInfinity?: boolean;
  /** A number is nearer to zero than any normal double. */
  hasSubnormal?: boolean;
  hasNulCharacter?: boolean;
  spelling: Spelling;
  /** For numbers, dates and times. */
  grounds?: Grounds;
  /** A few of the first values, cut short if they are long. */
  examples: string[];
  /** The first values that break the type, or `likelyType` if the column landed as text. */
  firstMisfits?: { line: number; value: string }[];
  /** The type that most values of a mixed column have. */
  likelyType?: Type;
  /** What `merge` combines. Opaque. */
  evidence?: string;
}

/** One column, or one property or item of a nested column. */
export interface Column extends Dimensions, Encoded, ColumnFacts {
  name: string;
  type: Type;
  /** The source's own type name. */
  physicalType?: string;
  /** Derived from `type`. */
  logicalType: LogicalType;
  decidedBy: 'contract' | 'metadata' | 'sample' | 'fallback';
  /** The share of values that call for this type, from 0 to 1. A declaration has 1. */
  confidence: number;
  reason: string;
  /** The members of an `object`. */
  properties?: Column[];
  /** The items of an `array`. */
  items?: Column;
  /** How a source's JSON wraps the value, and what it means by leaving the key out. */
  notation?: { wrappers?: string[]; omission?: { value: string; keys: string[] } };
  /** Absent when no rows were read. */
  profile?: Profile;
  /** What the option `columns`, or a contract, says of how its cells are read. */
  options?: Omit<ColumnOptions, keyof Dimensions | keyof Encoded | 'type'>;
  /** The reading that a contract keeps, where there is no profile. */
  spelling?: Spelling;
  grounds?: Grounds;
}

/** Where a column of the table that was given as `into` comes from. */
export interface MappedColumn {
  column: string;
  /** Its name in the file. */
  from: string | null;
  /** Other columns of the file that may be meant, best first. */
  suggestions: string[];
  /** It has no source, and no row can be written without a value for it. */
  required?: boolean;
}

/** A table's columns, as plain JSON data that can be stored, edited and passed back. */
export interface Schema extends TableFacts {
  /** The version of this stored form. */
  formatVersion: number;
  table: string;
  columns: Column[];
  /** How many rows were read. */
  rows: number;
  /** False when the scan stopped at its sample. */
  complete: boolean;
  warnings: Diagnostic[];
  sourceDialect?: DialectName;
  conflictPolicy: ConflictPolicy;
  file?: FileShape;
  /** The options that `infer` was given, so that `convert` and `merge` read and decide alike. */
  options: StoredInferOptions;
  /** With `into`: an entry for each of the table's columns that can be written. */
  mapping?: MappedColumn[];
  /** With `into`: the file's columns that are not loaded. */
  otherColumns?: { name: string; examples: string[] }[];
}

/** The options of `infer` that are plain data: its settings, and the documents that declare types. */
export interface StoredInferOptions extends InferSettings {
  /** A table that never changes. Its columns are the contract, and headers are matched to them. */
  into?: Schema;
  /** Declared columns, a schema from `fromContract`, or a whole ODCS contract. */
  contract?: Contract | Schema | OdcsContract;
  source?: SourceColumns | readonly object[] | Schema | RegistrySchema;
}
