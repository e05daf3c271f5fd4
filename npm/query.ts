// What `describe` and `load` know of a database's driver.

/**
 * Runs one statement through a driver, and gives its rows as objects. `describe` and `load` take it
 * whatever type the driver declares for those rows.
 */
export type Query<Rows = Record<string, unknown>[]> = (
  sql: string,
  params: string[],
) => Promise<Rows>;

/** A driver's value as JSON data. Drivers give numbers as BigInts, and text as bytes. */
export function plain(value: unknown, depthLeft = 300): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || depthLeft === 0) return value;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    return new TextDecoder().decode(value as Uint8Array);
  }
  if (Array.isArray(value)) return value.map((item) => plain(item, depthLeft - 1));
  const entries = Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, depthLeft - 1)]));
}
