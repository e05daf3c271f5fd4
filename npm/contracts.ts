import type { DialectName } from './dialect-names.js';
import { call } from './engine.js';
import type { Diagnostic } from './errors.js';
import type { OdcsContract } from './odcs-types.js';
import type { PlanOptions } from './plan-types.js';
import type { Schema, StoredInferOptions } from './schema.js';

export type * from './odcs-types.js';

/** The options of `toContract`. */
export interface ToContractOptions {
  /** Default: `v3.1.0`. */
  apiVersion?: 'v3.1.0' | 'v3.0.2';
  /** Default: the table's name. */
  id?: string;
  /** The contract's own version. Default: `1.0.0`. */
  version?: string;
  /** Default: `draft`. */
  status?: string;
}

/** The options of `fromContract`. */
export interface FromContractOptions {
  /** The system whose names the physical types are. Default: what the contract says. */
  sourceDialect?: DialectName;
  /** Gives only this table, of a contract that has several. */
  table?: string;
}

/** What a pipeline manifest says, as arguments for `infer` and `plan`. */
export interface ManifestSettings {
  infer: StoredInferOptions;
  plan: PlanOptions;
  /** The sink's dialect. Absent if the manifest has no sink that takes DDL. */
  dialect?: DialectName;
  /** Settings that were read but have no effect here. */
  warnings: Diagnostic[];
}

/** How much a change matters to those who read the table. */
export type Severity = 'patch' | 'minor' | 'major';

/** One difference between two schemas. */
export interface Change {
  /** A nested column is written `address.city`, and an array's items `tags[]`. */
  column: string;
  kind:
    | 'added'
    | 'removed'
    | 'renamed'
    | 'widened'
    | 'narrowed'
    | 'retyped'
    | 'physical_type'
    | 'nullability_loosened'
    | 'nullability_tightened'
    | 'description'
    | 'primary_key_added'
    | 'primary_key_removed'
    | 'primary_key_changed'
    | 'unique_key_added'
    | 'unique_key_removed';
  severity: Severity;
  reason: string;
  /** What it was, such as `decimal(9,2)` or `not null`. Absent for an added column. */
  before?: string;
  /** What it is now. Absent for a removed column. */
  after?: string;
}

/** The changes between two schemas, and the version bump that the worst of them calls for. */
export interface SchemaDiff {
  bump: 'none' | Severity;
  changes: Change[];
}

/** Writes a schema as an ODCS contract, for review and version control. */
export function toContract(schema: Schema, options: ToContractOptions = {}): Promise<OdcsContract> {
  return call('toContract', { schema, options });
}

/** Reads an ODCS contract, already parsed from YAML or JSON, into one schema for each table. */
export function fromContract(
  contract: object,
  options: FromContractOptions = {},
): Promise<Schema[]> {
  return call('fromContract', { contract, options });
}

/** Reads a dpone manifest, already parsed, into the options of `infer` and `plan`. */
export function fromManifest(manifest: object): Promise<ManifestSettings> {
  return call('fromManifest', { manifest });
}

/** Scores each change from one schema to another as patch, minor or major. */
export function diff(before: Schema, after: Schema): Promise<SchemaDiff> {
  return call('diff', { before, after });
}
