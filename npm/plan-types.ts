import type { OutputFormat } from './convert-options.js';
import type { Load } from './convert-types.js';
import type { DialectName } from './dialect-names.js';
import type { Diagnostic } from './errors.js';
import type { ColumnFacts } from './facts.js';
import type { SourceColumns } from './infer-options.js';
import type { OdcsContract } from './odcs-types.js';
import type { OffsetPolicy, PlanSettings } from './plan-options.js';
import type { Schema } from './schema.js';
import type { LogicalType, Type } from './vocabulary.js';

/** All that can stand for a table that is already there. */
export type ExistingTable = Plan | Schema | OdcsContract | SourceColumns | readonly object[];

/** The options of `plan`. */
export interface PlanOptions extends PlanSettings {
  /** The table as it is now. The plan then holds ALTER statements. */
  existing?: ExistingTable;
}

/** What a target type can hold. A limit that is left out does not bind. */
export interface StoredType {
  /** It differs from the column's own type when, say, a decimal lands as text. */
  type: Type;
  bits?: number;
  unsigned?: boolean;
  precision?: number;
  scale?: number;
  integerDigits?: number;
  maxLength?: number;
  /** Default: `characters`. */
  lengthUnit?: 'characters' | 'bytes' | 'utf16';
  maxBytes?: number;
  maxIntegerDigits?: number;
  maxScale?: number;
  maxDepth?: number;
  fractionalDigits?: number;
  min?: string;
  max?: string;
  /** Such as `noNaN` or `emptyIsNull`, as in a dialect's definition. */
  traits?: string[];
  /** The fields of a native struct. */
  properties?: (StoredType & { name: string; targetType: string })[];
  /** The items of a native array. */
  items?: StoredType & { targetType: string };
}

/** One column of the target table. */
export interface PlanColumn extends ColumnFacts {
  /** The name in the schema, or a generated column's full name. */
  name: string;
  /** The name as the database's catalogue holds it. */
  targetName: string;
  /** The name as SQL writes it, in quotes if it needs them. */
  sqlName: string;
  targetType: string;
  nullable: boolean;
  /** False if a value may not arrive unchanged. A warning then says why. */
  lossless: boolean;
  /** What chose the type. */
  step: 'override' | 'affinity' | 'physical' | 'pivot' | 'existing';
  reason: string;
  stored: StoredType;
  /** True for a column that the data lacks and `convert` fills. */
  generated?: boolean;
  /** What a generated column holds. */
  role?: 'offset_minutes' | 'variant';
  /** The `name` of the column that a generated one belongs to. */
  of?: string;
  /** The existing column stays NULL, and every value goes to its variant column. */
  diverted?: boolean;
  /** The type is too small, and `onLoss: 'accept'` allowed it. */
  lossAccepted?: boolean;
  /** An override or the table makes it text, so its values are not read as the inferred type. */
  asWritten?: boolean;
  /** Every row gets this value, or NULL if it has no text. */
  constant?: { text?: string };
  /** The characters of the column's character set, if not all of Unicode. */
  characters?: string;
  /** For a timestamp with an offset. */
  offset?: Required<OffsetPolicy>;
}

/** What becomes of the offsets of timestamps. */
export interface TypeFidelity extends Required<OffsetPolicy> {
  /** Whether every offset is kept. */
  lossless: boolean;
  columns: Record<
    string,
    Required<OffsetPolicy> & {
      sourceType: string;
      targetType: string;
      /** Whether the offset is kept. */
      lossless: boolean;
      generatedColumn?: string;
      reason: string;
    }
  >;
  /** For each column that has one, the target name of the column with its offset. */
  generatedColumns: Record<string, string>;
  warnings: Diagnostic[];
}

/** A table for one dialect, as plain JSON data. It holds all that `convert` needs. */
export interface Plan {
  dialect: DialectName;
  /** The table's name as SQL writes it. */
  table: string;
  /** The parts of the table's name, as the database's catalogue holds them. */
  tableName: string[];
  /** Set if the names were changed in this way. A plan that alters the table goes on with it. */
  names?: 'snake_case';
  /** What `plan` was given, but for `existing`. A plan from release 0.1.0 lacks it. */
  options?: PlanSettings;
  /** How the rows are read. It holds none of their values. */
  schema: Schema;
  /** The statements as one script. Empty when an existing table needs no change. */
  sql: string;
  /** Each without a closing semicolon. */
  statements: string[];
  /** The columns that rows are loaded into. */
  columns: PlanColumn[];
  /** The columns of an existing table that the schema lacks. They stay, and new rows get NULL. */
  absentColumns?: PlanColumn[];
  /** The file's columns that are skipped, or replaced by a constant. */
  skippedColumns?: string[];
  /** The table's keys, by the `targetName` of their columns. */
  primaryKey?: string[];
  uniqueKeys?: string[][];
  typeFidelity: TypeFidelity;
  warnings: Diagnostic[];
  /** How to load what `convert` writes, for each format. */
  load: Record<OutputFormat, Load>;
}

/** One type of a dialect's vocabulary. */
export interface TypeTableRow {
  /** The dialect's own name for it. */
  type: string;
  aliases: string[];
  logicalType: LogicalType;
  /** How it is written, with a placeholder for each argument. */
  sql: string;
  /** What it is beyond its portable type, such as `inet`. */
  meaning?: string;
  /** Its portable type, and the most it can hold. */
  holds: StoredType;
}
