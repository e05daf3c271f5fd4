import type { DialectDefinition } from './dialect-definition.js';
import type { DialectName } from './dialect-names.js';
import { call, callAndKeep } from './engine.js';
import type { Plan, PlanOptions, TypeTableRow } from './plan-types.js';
import type { Schema } from './schema.js';
import { isZoneName, zoneOffsets } from './zones.js';

export type * from './plan-types.js';

/** The engine checks the form of a zone, but only the platform knows which names exist. */
function checkZoneNames(offsets: PlanOptions['offsetTimestamp']): void {
  const options = new Map<unknown, string[]>();
  for (const [name, policy] of Object.entries(offsets?.columns ?? {})) {
    options.set(policy?.timezone, ['offsetTimestamp', 'columns', name, 'timezone']);
  }
  options.set(offsets?.timezone, ['offsetTimestamp', 'timezone']);
  for (const [zone, option] of options) {
    if (isZoneName(zone)) zoneOffsets(zone, option);
  }
}

/**
 * Resolves each column to a type of the dialect, and writes the statements that create the table,
 * or that alter `options.existing`.
 * @param dialect a registered name, or a definition as `registerDialect` takes it
 */
export async function plan(
  schema: Schema,
  dialect: DialectName | DialectDefinition,
  options?: PlanOptions,
): Promise<Plan> {
  checkZoneNames(options?.offsetTimestamp);
  return call('plan', { schema, dialect, options });
}

/** The names of the built-in and the registered dialects. */
export async function dialects(): Promise<DialectName[]> {
  return call('dialects', {});
}

/** A dialect's vocabulary: each type with its aliases, its logical type and its limits. */
export async function typeTable(dialect: DialectName): Promise<TypeTableRow[]> {
  return call('typeTable', { dialect });
}

/** Adds a dialect, as source and as target. A mistake in it is refused with its path. */
export async function registerDialect(definition: DialectDefinition): Promise<void> {
  const name = String(definition?.name);
  await callAndKeep(name, 'registerDialect', { definition });
}
