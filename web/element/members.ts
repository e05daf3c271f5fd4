// The members of object and array columns, and the paths that name them.
import type { Column } from 'typepivot';

/** A top-level column, and then each member on the way down to one of its parts. */
export type Lineage = [Column, ...Column[]];

export const membersOf = ({ properties, items }: Column): Column[] =>
  items ? [items] : (properties ?? []);

/** As diagnostics write it: `address.city` or `lines[].price`. */
export function pathOf([{ name, items }, member, ...deeper]: Lineage): string {
  if (!member) return name;
  return pathOf([{ ...member, name: items ? `${name}[]` : `${name}.${member.name}` }, ...deeper]);
}

/** The column itself, and each member at any depth. */
export function partsOf(column: Column): Lineage[] {
  return [
    [column],
    ...membersOf(column)
      .flatMap(partsOf)
      .map((below): Lineage => [column, ...below]),
  ];
}

/** The path of the last of a lineage, and then those of its members at any depth. */
export function pathsWithin(lineage: Lineage): string[] {
  return partsOf(lineage.at(-1) as Column).map(([, ...below]) => pathOf([...lineage, ...below]));
}

/** Whether a path is that of the column with this name, or of one of its members. */
export const isWithin = (path: string, name: string): boolean =>
  path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[]`);

/** Each column and member of a schema, by its path. */
export function partsByPath(columns: Column[]): Map<string, Column> {
  return new Map(columns.flatMap(partsOf).map((part) => [pathOf(part), part.at(-1) as Column]));
}

/** How many values break a column's type, or that of one of its members. */
export const misfitsIn = (column: Column): number =>
  membersOf(column).reduce((sum, one) => sum + misfitsIn(one), column.profile?.misfits ?? 0);

/** A column's values, of which one with a member that breaks its type is a misfit too. */
export function valueCounts(column: Column): [valid: number, nulls: number, misfits: number] {
  const { values = 0, nulls = 0, misfits = 0 } = column.profile ?? {};
  const withBrokenMember = Math.min(values, misfitsIn(column) - misfits);
  return [values - withBrokenMember, nulls, misfits + withBrokenMember];
}
