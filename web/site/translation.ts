// A table's SQL in one dialect, planned for another.
import {
  type Diagnostic,
  describe,
  type Plan,
  type PlanSettings,
  plan,
  type Schema,
} from 'typepivot';
import { asDiagnostic, engineReady } from './engine.js';

export interface Request {
  sql: string;
  from: string;
  to: string;
  /** The name of the one to show, if the SQL has several tables. */
  table?: string;
  /** The cures that were pressed. */
  options: PlanSettings;
}

export interface Translation {
  tables: string[];
  table?: string;
  planned?: Plan;
  error?: Diagnostic;
  warnings: Diagnostic[];
}

const nameOf = ({ qualifiedName, table }: Schema): string => qualifiedName?.join('.') ?? table;

export async function translate({ sql, from, to, table, options }: Request): Promise<Translation> {
  const result: Translation = { tables: [], warnings: [] };
  if (sql.trim() === '') return result;
  try {
    await engineReady();
    const schemas = await describe(sql, { dialect: from });
    const schema = schemas.find((one) => nameOf(one) === table) ?? schemas[0];
    if (!schema) return result;
    result.tables = schemas.map(nameOf);
    result.table = nameOf(schema);
    result.planned = await plan(schema, to, options);
    result.warnings = [...schema.warnings, ...result.planned.warnings];
  } catch (thrown) {
    result.error = asDiagnostic(thrown);
  }
  return result;
}
