// The table's columns, as the customer meets them.
import type { Column, Schema } from 'typepivot';
import type { TypePivotElement } from '../api.js';

export interface Field {
  name: string;
  label: string;
  /** No row can be written without it. */
  required: boolean;
  column: Column;
}

export type TableSetting = Pick<TypePivotElement, 'labels' | 'options'> & { into: Schema };

/** `first_name` and `firstName` are "First name". */
function spelledOut(name: string): string {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})(?=\p{Ll})/gu, (_, last, first) => `${last} ${first.toLowerCase()}`)
    .replaceAll('_', ' ')
    .trim();
  return words.replace(/^./u, (first) => first.toUpperCase()) || name;
}

const isWritable = ({ autoFill }: Column): boolean =>
  autoFill?.writable ?? autoFill?.by !== 'expression';

/** The columns that the file can give: not those that the database or a constant fills. */
export function fieldsOf({ into, labels, options }: TableSetting): Field[] {
  const given = new Map(Object.entries(labels ?? {}));
  // The library reports a table with no list of columns, once there is a file.
  return (into.columns ?? [])
    .filter((column) => isWritable(column) && !Object.hasOwn(options?.constants ?? {}, column.name))
    .map((column) => ({
      name: column.name,
      label: given.get(column.name) ?? spelledOut(column.name),
      required: column.nullable === false && !column.autoFill,
      column,
    }));
}

/** The table that the file is matched to. A header that is a column's label matches it too. */
export function labelledTable({ into, labels }: TableSetting): Schema {
  const given = new Map(Object.entries(labels ?? {}));
  const labelled = (column: Column): Column => {
    const label = given.get(column.name);
    return label ? { ...column, aliases: [...(column.aliases ?? []), label] } : column;
  };
  return given.size > 0 ? { ...into, columns: into.columns.map(labelled) } : into;
}
