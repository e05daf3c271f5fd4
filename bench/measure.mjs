const MAX_RUNS = 7;
const BUDGET_MS = 1200;
const ROUNDS = 5;

/**
 * The best time in milliseconds, and the job's result. A job runs at least twice, and again while
 * it has used less than its budget; one that spends four budgets on its first run stops there.
 * @template Result
 * @param {() => Result | Promise<Result>} job
 * @returns {Promise<{ ms: number, result: Result }>}
 */
export async function bestTime(job) {
  let ms = Infinity;
  let spent = 0;
  for (let runs = 1; ; runs++) {
    const start = performance.now();
    const result = await job();
    const took = performance.now() - start;
    ms = Math.min(ms, took);
    spent += took;
    if (runs === MAX_RUNS || spent > BUDGET_MS * (runs === 1 ? 4 : 1)) return { ms, result };
  }
}

/**
 * The best elapsed time, and the best processor time of all threads together.
 * @template Result
 * @param {() => Promise<Result>} job
 */
export async function bestTimes(job) {
  let processorMs = Infinity;
  const best = await bestTime(async () => {
    const start = process.cpuUsage();
    const result = await job();
    const { user, system } = process.cpuUsage(start);
    processorMs = Math.min(processorMs, (user + system) / 1000);
    return result;
  });
  return { ...best, processorMs };
}

/**
 * The best times of jobs that take turns, so that a slow spell of the machine meets them all.
 * @param {(() => Promise<unknown>)[]} jobs
 */
export async function bestTimesInTurn(jobs) {
  const best = jobs.map(() => ({ ms: Infinity, processorMs: Infinity }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const { ms, processorMs } = await bestTimes(job);
      const earlier = best[index];
      best[index] = {
        ms: Math.min(earlier.ms, ms),
        processorMs: Math.min(earlier.processorMs, processorMs),
      };
    }
  }
  return best;
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** @param {number[]} values */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {number[]} values */
export const lastOverFirst = (values) => Number(values.at(-1)) / Number(values[0]);

/**
 * The median time of a short job in milliseconds, after as many runs to warm it up.
 * @param {number} runs
 * @param {() => unknown} job
 */
export async function warmTime(runs, job) {
  const times = [];
  for (let run = 0; run < 2 * runs; run++) {
    const start = performance.now();
    await job();
    times.push(performance.now() - start);
  }
  return median(times.slice(runs));
}

/**
 * In MB/s.
 * @param {{ bytes: Uint8Array }} file
 * @param {number} ms
 */
export const speedOf = (file, ms) => file.bytes.length / 1000 / ms;

/** @typedef {{ rows: number, columns: number }} Counts */

/**
 * A time counts only if the contender saw the whole table.
 * @param {Counts} seen
 * @param {Counts} expected
 */
export function checkCounts(seen, expected) {
  if (seen.rows === expected.rows && seen.columns === expected.columns) return;
  throw new Error(
    `saw ${seen.rows} rows of ${seen.columns} columns, not ${expected.rows} of ${expected.columns}`,
  );
}

/** @param {{ rows: number, columns: unknown[] }} schema */
export const countsOf = (schema) => ({ rows: schema.rows, columns: schema.columns.length });
