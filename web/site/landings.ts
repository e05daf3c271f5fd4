// What a type becomes in another dialect. The library decides, and this remembers its answers.
import { type Code, describe, plan } from 'typepivot';
import { asDiagnostic, engineReady } from './engine.js';
import type { Hit } from './search.js';

export interface Landing {
  targetType?: string;
  /** Why it needs a second look, in a few words and in the library's own. */
  caution?: { summary: string; detail: string };
}

const CAUTIONS: Partial<Record<Code, string>> = {
  landed_as_text: 'Stored as text',
  may_not_fit: 'Some values may not fit',
};

const known = new Map<string, Landing>();
const keyOf = ({ entry, spelling }: Hit, target: string): string =>
  JSON.stringify([entry.dialect, spelling, target]);

export const landingOf = (hit: Hit, target: string): Landing | undefined =>
  known.get(keyOf(hit, target));

async function resolve({ entry, spelling }: Hit, target: string): Promise<Landing> {
  const row = { column_name: 'value', data_type: spelling };
  const [table] = await describe([row], { dialect: entry.dialect });
  if (!table) return {};
  const { columns, warnings } = await plan(table, target);
  const targetType = columns[0]?.targetType;
  for (const { code, message } of warnings) {
    const summary = CAUTIONS[code];
    if (summary) return { targetType, caution: { summary, detail: message } };
  }
  return { targetType };
}

const MILLISECONDS_AT_A_TIME = 30;

/** Works out the hits' landings in short turns, so that typing stays quick. */
export async function findLandings(
  hits: Hit[],
  target: string,
  signal: AbortSignal,
  onProgress: () => void,
): Promise<void> {
  let turnStart = performance.now();
  for (const hit of hits.filter((one) => !landingOf(one, target))) {
    const landing = await engineReady()
      .then(() => resolve(hit, target))
      .catch((thrown: unknown) => ({
        caution: { summary: 'No answer', detail: asDiagnostic(thrown).message },
      }));
    known.set(keyOf(hit, target), landing);
    if (performance.now() - turnStart > MILLISECONDS_AT_A_TIME) {
      onProgress();
      await new Promise((resume) => setTimeout(resume));
      turnStart = performance.now();
    }
    if (signal.aborted) return;
  }
  onProgress();
}
