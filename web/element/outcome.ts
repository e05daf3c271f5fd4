// What planning a schema comes to.
import type { Diagnostic, Plan, PlanOptions, Schema } from 'typepivot';
import type { ReviewOptions } from './api.js';
import { correctionOf } from './choices.js';
import { partsByPath } from './members.js';
import { type Problem, toProblem } from './problem.js';
import { settledSchema } from './settled-schema.js';
import type { WorkerClient } from './worker/client.js';
import type { ReadyRows } from './worker/converting.js';
import type { TableChange } from './worker/table.js';

export interface Outcome {
  /** The schema that was planned, and the same as an existing table has settled it. */
  inferred?: Schema;
  schema?: Schema;
  plan?: Plan;
  /** Against the existing table, if there is one. */
  changes?: TableChange[];
  rows?: ReadyRows;
  /** What must be answered before a column can have the type that the user chose. */
  question?: Problem;
  /** Why there is no plan, or why the rows cannot be converted by it. */
  problem?: Problem;
}

/** The library keeps such a column as text, and warns. The user asked for more than that. */
function openQuestion({ columns, warnings }: Schema, choices: ReviewOptions): Problem | undefined {
  const parts = partsByPath(columns);
  return warnings.find(({ column: path, cures }) => {
    if (path === undefined || !cures) return false;
    const chosen = correctionOf(choices, path).options?.type;
    return chosen !== undefined && parts.get(path)?.decidedBy === 'fallback';
  });
}

export async function planOutcome(
  worker: WorkerClient,
  input: { schema: Schema; dialect: string; options: PlanOptions },
  choices: ReviewOptions,
  signal: AbortSignal,
): Promise<Outcome> {
  const inferred = input.schema;
  let plan: Plan | undefined;
  let problem: Problem | undefined;
  try {
    plan = await worker.call('plan', input, { signal });
  } catch (thrown) {
    signal.throwIfAborted();
    problem = toProblem(thrown);
  }
  const schema = plan ? settledSchema(inferred, plan) : inferred;
  // The changes explain a plan that failed, too.
  const changes =
    input.options.existing && (await worker.call('tableChanges', { ...input, plan }, { signal }));
  return { inferred, schema, plan, changes, problem, question: openQuestion(schema, choices) };
}

/** The warnings of the schema and of the plan, each once. A low confidence is said only for want of a cause. */
export function warningsOf({ schema, plan }: Pick<Outcome, 'schema' | 'plan'>): Diagnostic[] {
  const all = [...(schema?.warnings ?? []), ...(plan?.warnings ?? [])];
  const isVague = ({ code }: Diagnostic): boolean => code === 'low_confidence';
  const explained = new Set(all.filter((one) => !isVague(one)).map(({ column }) => column));
  const worthSaying = all.filter((one) => !isVague(one) || !explained.has(one.column));
  return [...new Map(worthSaying.map((warning) => [warning.message, warning])).values()];
}
