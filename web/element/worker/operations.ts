// All that the element asks of the library. Each export is an operation that the page can call.
import type { DialectDefinition } from 'typepivot';
import * as typepivot from 'typepivot';

export * from '../import/operations.js';
export { check, convert, firstLines, readyRows } from './converting.js';
export { readEarlier } from './earlier.js';
export { excerpt } from './excerpt.js';
export { brokenRows, firstRows } from './rows.js';
export { scan } from './scan.js';
export { contractText, tableChanges } from './table.js';

export async function dialects(definitions: object[]): Promise<string[]> {
  for (const definition of definitions) {
    await typepivot.registerDialect(definition as DialectDefinition);
  }
  return typepivot.dialects();
}

export function plan(input: {
  schema: typepivot.Schema;
  dialect: string;
  options: typepivot.PlanOptions;
}) {
  return typepivot.plan(input.schema, input.dialect, input.options);
}
