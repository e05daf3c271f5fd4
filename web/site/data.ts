// What web/site.mjs gathers into data.json when the page is built.
import type { LogicalType, Schema, Type } from 'typepivot';

export interface Dialect {
  name: string;
  title: string;
  aliases: string[];
}

/** One type of one dialect. */
export interface Entry {
  dialect: string;
  type: string;
  aliases: string[];
  takesArguments: boolean;
  logicalType: LogicalType;
  portableType: Type;
  meaning?: string;
  /** In words, such as "64 bits, unsigned". */
  limits: string;
}

export interface SiteData {
  dialects: Dialect[];
  entries: Entry[];
  /** The table that import mode fills, and its SQL. */
  importTable: { sql: string; schema: Schema };
  /** What the translator opens with. */
  sampleSql: string;
}
