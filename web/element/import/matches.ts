// Which column of the file goes with each column of the table.
import type { Choices, Schema } from 'typepivot';
import type { Field } from './fields.js';

/** A longer list does not fit a screen. */
const MOST_IN_TABLE_ORDER = 15;

export interface Match extends Field {
  from: string | null;
  /** Best first. None of them is in use. */
  suggestions: string[];
}

export class Matches {
  readonly all: Match[];
  /** Each column of the file, with a few of its values. */
  readonly headers = new Map<string, string[]>();
  /** The columns of the file that are not imported. */
  readonly leftOut: string[];

  /** `chosen` may be newer than the schema, which is there only once the file has been read again. */
  constructor(fields: Field[], schema: Schema, chosen: Choices['mapping'] = {}) {
    const profiles = new Map(schema.columns.map(({ name, profile }) => [name, profile]));
    for (const { column, from } of schema.mapping ?? []) {
      const { examples = [], firstMisfits = [] } = profiles.get(column) ?? {};
      const values = examples.length > 0 ? examples : firstMisfits.map(({ value }) => value);
      if (from !== null) this.headers.set(from, values.filter(Boolean));
    }
    for (const { name, examples } of schema.otherColumns ?? []) this.headers.set(name, examples);

    const found = new Map(schema.mapping?.map((entry) => [entry.column, entry]));
    const sourceOf = (name: string): string | null =>
      (Object.hasOwn(chosen, name) ? chosen[name] : found.get(name)?.from) ?? null;
    const used = new Set(fields.map(({ name }) => sourceOf(name)));
    this.all = fields.map((field) => ({
      ...field,
      from: sourceOf(field.name),
      suggestions: found.get(field.name)?.suggestions.filter((header) => !used.has(header)) ?? [],
    }));
    this.leftOut = [...this.headers.keys()].filter((header) => !used.has(header));
  }

  get made(): Match[] {
    return this.all.filter(({ from }) => from !== null);
  }

  get missing(): Match[] {
    return this.all.filter(({ from, required }) => required && from === null);
  }

  /** In a long list, those that need the customer come first. */
  get inWorkOrder(): Match[] {
    if (this.all.length <= MOST_IN_TABLE_ORDER) return this.all;
    const suggested = this.all.filter(
      ({ from, suggestions }) => from === null && suggestions.length > 0,
    );
    return [...new Set([...this.missing, ...suggested, ...this.all])];
  }

  get areEnough(): boolean {
    return this.missing.length === 0 && this.made.length > 0;
  }

  /** Nothing is left that could be matched: the table's columns or the file's are all in use. */
  get areComplete(): boolean {
    return this.areEnough && (this.leftOut.length === 0 || this.made.length === this.all.length);
  }

  /** The best suggestions, but for those that two columns share. */
  get clearSuggestions(): [column: string, header: string][] {
    const open = this.all.filter(({ from }) => from === null);
    return [...Map.groupBy(open, ({ suggestions }) => suggestions[0])].flatMap(
      ([header, [only, ...rivals]]) =>
        header !== undefined && only && rivals.length === 0 ? [[only.name, header]] : [],
    );
  }
}
