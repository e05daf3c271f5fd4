// What the user has chosen, as plain options, and how they combine with the host page's.
import type {
  Column,
  ColumnOptions,
  Cure,
  OffsetPolicy,
  PlanColumnOptions,
  PlanOptions,
  StoredInferOptions,
} from 'typepivot';
// By its own path, so that the page gets none of the engine, which belongs in the worker.
import { mergeOptions } from '../../npm/merge-options.js';
import type { ReviewOptions } from './api.js';
import { partsByPath } from './members.js';

/** The parts of the options that are about one column, or one member of a nested column. */
export interface Correction {
  options?: ColumnOptions & PlanColumnOptions;
  name?: string;
  offset?: OffsetPolicy;
  /** By dialect. */
  targetTypes?: Record<string, string>;
}

export const NO_CORRECTION: Correction = {
  options: undefined,
  name: undefined,
  offset: undefined,
  targetTypes: undefined,
};

const PLAN_OPTIONS: Record<Exclude<keyof PlanOptions, 'columns'>, true> = {
  table: true,
  targetNames: true,
  targetTypes: true,
  notNull: true,
  names: true,
  onLoss: true,
  offsetTimestamp: true,
  existing: true,
  schemaEvolution: true,
  primaryKey: true,
  constants: true,
};

/** Both steps have a `columns` option. These keys of an entry are for `plan`. */
const PLAN_COLUMN_OPTIONS: Record<keyof PlanColumnOptions, true> = {
  onLoss: true,
  dataType: true,
  skip: true,
};

/** `top` over `base`. An option that `top` has as undefined is turned off. */
export function layOver(base: ReviewOptions, top: ReviewOptions): ReviewOptions {
  // Two tables do not merge.
  const whole = Object.entries(top).filter(
    ([name, value]) => value === undefined || name === 'existing' || name === 'into',
  );
  return { ...mergeOptions(base, top), ...Object.fromEntries(whole) };
}

/** What a cure asks of `infer` and `plan`, as one choice. */
export function choiceOf({ infer = {}, plan }: Cure, columns: Column[]): ReviewOptions {
  const choice = mergeOptions(infer, plan) as ReviewOptions;
  if (!infer.conflictPolicy) return choice;
  // A policy for the whole file would also give each mixed column its likely type.
  const mixed = [...partsByPath(columns)].filter(([, { profile }]) => profile?.likelyType);
  const kept = mixed.map(([path]) => [path, { conflictPolicy: 'fail' }]);
  return mergeOptions({ columns: Object.fromEntries(kept) }, choice);
}

/** A column's options without those that answer a problem of its type, for when that changes. */
export function withoutCures(options: Correction['options'] = {}): Correction['options'] & object {
  const { conflictPolicy, onLoss, dataType, ...kept } = options;
  return kept;
}

/** A column may be named `constructor`, which every object inherits. */
function entryOf<Value>(
  record: Record<string, Value> | undefined,
  path: string,
): Value | undefined {
  return record && Object.hasOwn(record, path) ? record[path] : undefined;
}

function withEntry<Value>(record: Record<string, Value> = {}, path: string, value?: Value) {
  const entries = new Map(Object.entries(record));
  if (value === undefined) entries.delete(path);
  else entries.set(path, value);
  return Object.fromEntries(entries);
}

/** The paths of the columns and members that the options say something about. */
export function correctedPaths(options: ReviewOptions): string[] {
  const { columns, targetNames, targetTypes, offsetTimestamp } = options;
  return Object.keys({ ...columns, ...targetNames, ...targetTypes, ...offsetTimestamp?.columns });
}

export function correctionOf(options: ReviewOptions, path: string): Correction {
  return {
    options: entryOf(options.columns, path),
    name: entryOf(options.targetNames, path),
    offset: entryOf(options.offsetTimestamp?.columns, path),
    targetTypes: entryOf(options.targetTypes, path),
  };
}

/** Replaces each part that `change` has. One that it has as undefined is taken back. */
export function withCorrection(
  choices: ReviewOptions,
  path: string,
  change: Correction,
): ReviewOptions {
  const { options, name, offset, targetTypes } = { ...correctionOf(choices, path), ...change };
  const offsets = withEntry(choices.offsetTimestamp?.columns, path, offset);
  return {
    ...choices,
    columns: withEntry(choices.columns, path, options),
    targetNames: withEntry(choices.targetNames, path, name),
    targetTypes: withEntry(choices.targetTypes, path, targetTypes),
    offsetTimestamp: { ...choices.offsetTimestamp, columns: offsets },
  };
}

/** The members of `record` that are for one step. `forPlan` has the keys that are for `plan`. */
function partFor(step: 'infer' | 'plan', record: object, forPlan: object): [string, unknown][] {
  return Object.entries(record).filter(
    ([name, value]) => value !== undefined && name in forPlan === (step === 'plan'),
  );
}

function optionsFor(step: 'infer' | 'plan', { columns, ...others }: ReviewOptions): object {
  const options = partFor(step, others, PLAN_OPTIONS);
  const entries = Object.entries(columns ?? {}).flatMap(([path, entry]) => {
    const part = partFor(step, entry, PLAN_COLUMN_OPTIONS);
    return part.length > 0 ? [[path, Object.fromEntries(part)]] : [];
  });
  if (entries.length > 0) options.push(['columns', Object.fromEntries(entries)]);
  return Object.fromEntries(options);
}

/** All that a scan depends on, apart from the file. */
export function inferOptions(host: ReviewOptions, choices: ReviewOptions): StoredInferOptions {
  return { ...optionsFor('infer', layOver(host, choices)), table: [host.table].flat().at(-1) };
}

export function planOptions(host: ReviewOptions, choices: ReviewOptions): PlanOptions {
  return optionsFor('plan', layOver(host, choices));
}

/** Whether the options have a value at this path, such as `['columns', 'id', 'bits']`. */
export function hasOption(options: ReviewOptions, path: string[]): boolean {
  const step = (value: unknown, key: string): unknown => entryOf(Object(value), key);
  return path.reduce(step, options) !== undefined;
}
