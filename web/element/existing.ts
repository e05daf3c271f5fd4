import type { Plan } from 'typepivot';

/** Tells a stored plan from all else that can describe a table. */
export const isPlan = (table: object | undefined): table is Plan =>
  table !== undefined && 'dialect' in table && 'schema' in table;
