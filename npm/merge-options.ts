const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * A call's own options with a cure's laid over them. Objects merge key by key, and any other value,
 * an array too, replaces what was there. Neither argument is changed.
 *
 * @example
 * const cure = schema.warnings[0].cures?.[0];
 * const mended = await infer(file, mergeOptions(options, cure?.infer));
 */
export function mergeOptions<Options extends object, Changes extends object = Options>(
  options: Options,
  changes?: Changes,
): Options & Changes {
  // A Map, because the keys may be column names, and `__proto__` is as good a name as any.
  const merged = new Map<string, unknown>(Object.entries(options));
  for (const [key, change] of Object.entries(changes ?? {})) {
    if (change === undefined) continue;
    const own = merged.get(key);
    merged.set(key, isRecord(own) && isRecord(change) ? mergeOptions(own, change) : change);
  }
  return Object.fromEntries(merged) as Options & Changes;
}
