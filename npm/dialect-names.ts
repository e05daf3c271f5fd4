// Written by `npm run docs:api` from src/dialect/definitions/.

/** The dialects that need no registering. */
export type BuiltInDialect =
  | 'bigquery'
  | 'clickhouse'
  | 'd1'
  | 'databricks'
  | 'duckdb'
  | 'mssql'
  | 'mysql'
  | 'oracle'
  | 'postgres'
  | 'redshift'
  | 'snowflake'
  | 'sqlite'
  | 'trino';

/** A built-in dialect, an alias of one such as `postgresql`, or a name that you registered. */
export type DialectName = BuiltInDialect | (string & {});
