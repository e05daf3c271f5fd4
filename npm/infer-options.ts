import type { DialectName } from './dialect-names.js';
import type { ConflictPolicy, DateOrder, Dimensions, Encoded, Type } from './vocabulary.js';

/** What a contract says about one column. */
export interface ContractColumn extends Dimensions, Encoded {
  type?: Type;
  /** The members of an `object`. */
  properties?: Record<string, ContractColumn>;
  /** The items of an `array`. */
  items?: ContractColumn;
}

/** Declared types, which win over source metadata and over the rows. */
export interface Contract {
  columns: Record<string, ContractColumn>;
  /** Applies where `conflictPolicy` is left at `fail`. `warn` lands a broken column as text. */
  enforcement?: 'strict' | 'coerce' | 'quarantine' | 'warn';
}

/** A column as a person lists it. Its sizes come from the fields, never from the type's name. */
export interface SourceColumn extends Dimensions {
  name: string;
  type: string;
}

/** A source table's own column list. */
export interface SourceColumns {
  dialect?: DialectName;
  /** Columns, a catalogue's rows in the vendor's own shape, or a map from names to types. */
  columns: readonly (SourceColumn | object | string)[] | Record<string, string | object>;
}

/** A Schema Registry reply, as it comes. */
export interface RegistrySchema {
  /** Default: `AVRO`. */
  schemaType?: 'AVRO' | 'JSON' | 'PROTOBUF';
  schema: string;
  /** The schemas that this one refers to by name. */
  references?: { name: string; schema?: string }[];
  /** The Protobuf message that is the table. Default: the first. */
  message?: string;
}

/** What is said about one column: its type, and options that win over those for the whole file. */
export interface ColumnOptions
  extends Dimensions,
    Encoded,
    Pick<
      InferSettings,
      | 'dateOrder'
      | 'decimalSeparator'
      | 'twoDigitYearStart'
      | 'assumeOffset'
      | 'nullValues'
      | 'moreNullValues'
      | 'emptyStringIsNull'
      | 'conflictPolicy'
    > {
  type?: Type;
  /** For a declared number: whether `20%` is 20 or 0.20. Default: `written`. */
  percentAs?: 'written' | 'fraction';
  /** For a declared `timestamptz`: the offset of each zone's name, as in `{ CST: '-06:00' }`. */
  zoneOffsets?: Record<string, string>;
  /** For a declared date or time: a pattern, or a name such as `epoch_millis`. */
  dateFormat?: string;
}

/** The options of `infer` that a cure can set. The shape of a file is sniffed unless given. */
export interface InferSettings {
  /** With `into`: for a column of the table, its name in the file, or `null` for no source. */
  mapping?: Record<string, string | null>;
  /** Turns the members of nested objects into columns: at every level, or at this many. */
  flatten?: boolean | number;
  /** Default: the name of a `File`, or `data`. */
  table?: string;
  format?: 'csv' | 'jsonl' | 'json' | 'xlsx';
  /** A `TextDecoder` label. Default: UTF-8, or what a byte-order mark says. */
  encoding?: string;
  /** A workbook's sheet, by name or by position from 1. Default: the first visible one with data. */
  sheet?: string | number;
  delimiter?: string;
  /** One character, or `''` for none. */
  quote?: string;
  /** One character, or `''` for none. */
  escape?: string;
  /** Whether there is a header row, or the names for a file that has none. */
  header?: boolean | string[];
  /** Physical lines to skip above the header. */
  skipRows?: number;
  /** The rows of the header, up to 5. Those after the first, such as units, are left out. */
  headerRows?: number;
  /** Rows to skip at the end. With 0, a total or a note is kept as data. */
  skipFooter?: number;
  /** Whether spaces beside a delimiter are layout, and no part of the values. */
  trim?: boolean;
  /** Whether `\n`, `\t` and `\\` are escapes, as in a database's text dump. */
  textEscapes?: boolean;
  /** Whether `="0140"` is the text `0140`. */
  unwrapFormulas?: boolean;
  /** Whether a line that is one quoted cell is a whole row, to be split again. */
  quotedLines?: boolean;
  /** Lines that start with this are skipped anywhere in the file. */
  comment?: string;
  /** `pad` fills short rows with NULL and gives extra cells columns. Default: `fail`. */
  raggedRows?: 'fail' | 'pad';
  /** Exactly these are NULL, in every column, in place of the usual markers. */
  nullValues?: string[];
  /** These are NULL too, in every column, besides the usual markers or `nullValues`. */
  moreNullValues?: string[];
  dateOrder?: DateOrder;
  decimalSeparator?: '.' | ',';
  /** The first of the hundred years that two-digit years fall in, such as 1950. */
  twoDigitYearStart?: number;
  /** `UTC` or an offset such as `+05:30`, for values with none in a column of instants. */
  assumeOffset?: string;
  /** The dotted path to the array of records in a JSON document, such as `result.items`. */
  recordPath?: string;
  /** `sample` stops after `sampleRows`. Default: `all`. */
  scan?: 'all' | 'sample';
  /** `roomy` (the default) leaves space for the next file, and `tight` gives what was measured. */
  sizing?: 'roomy' | 'tight';
  /** With `false`, rows decide no type. Default: `true`. */
  enabled?: boolean;
  /** With `false`, rows win over `source`. Default: `true`. */
  preferSourceMetadata?: boolean;
  /** The rows behind `onPreview` and `scan: 'sample'`. Default: 10,000. */
  sampleRows?: number;
  /** Caps `sampleRows`. Default and maximum: 100,000. */
  maxSampleRows?: number;
  /** A column with a lower confidence warns. Default: 0.98. */
  confidenceThreshold?: number;
  /** Default: `false`. */
  emptyStringIsNull?: boolean;
  /** Default: `fail`. */
  conflictPolicy?: ConflictPolicy;
  /** By the column's name. A member of a nested column is `address.zip` or `tags[]`. */
  columns?: Record<string, ColumnOptions>;
}
