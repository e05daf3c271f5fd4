// What the customer should know of how the file was read, with a button where it can be read otherwise.
import { html, type TemplateResult } from 'lit';
import type { Code, Cure, Diagnostic } from 'typepivot';
import { beyondChoices } from '../../../../npm/choices.js';
import { notice } from '../../views/notices.js';
import type { ImportScreen } from '../screen.js';

/** The screen shows these in its own way, or they change nothing that is imported. */
const UNSAID = new Set<Code>([
  'other_sheets',
  'no_header',
  'assumed_header',
  'no_rows',
  'incomplete_scan',
  'blank_rows',
  'trailing_delimiter',
  'stray_byte_order_mark',
  'formula_text',
  'trimmed_spaces',
  'more_warnings',
]);

/** Rows that may not be data, or may be misread, are about to be imported. */
const SUSPECT = new Set<Code>([
  'likely_footer',
  'units_row',
  'second_header',
  'padded_rows',
  'one_column',
  'fixed_width',
  'quoted_rows',
  'likely_utf8',
  'not_records',
  'ambiguous_records',
]);

/** A cure that a server can replay, and that is not about one column. */
const isFix = ({ infer, plan, convert }: Cure): boolean =>
  infer !== undefined &&
  !plan &&
  !convert &&
  !infer.columns &&
  !infer.mapping &&
  !beyondChoices(infer);

export interface OfferedFix {
  cure: Cure;
  apply(): void;
}

export function fixesFor({ session, words }: ImportScreen, diagnostic: Diagnostic): OfferedFix[] {
  return (words.diagnostic(diagnostic).cures ?? []).flatMap((cure, at) =>
    isFix(cure) ? { cure, apply: () => session.fix({ diagnostic, at }) } : [],
  );
}

export const fixButtons = (screen: ImportScreen, diagnostic: Diagnostic): TemplateResult[] =>
  fixesFor(screen, diagnostic).map(
    ({ cure, apply }) => html`<button @click=${apply}>${cure.label}</button>`,
  );

/** An encoding's cure is labelled with its name, a colon, and a line as it reads in that encoding. */
export function encodingParts(label: string): { name: string; line: string } {
  const [name = '', ...rest] = label.split(': ');
  return { name, line: rest.join(': ') };
}

/** The fixes that are in effect, each with a way to take it back. */
export function appliedFixes({ session, words, say }: ImportScreen): TemplateResult[] {
  return session.selections.fixes.map((fix) => {
    const cure = words.diagnostic(fix.diagnostic).cures?.[fix.at];
    const label = cure?.label ?? '';
    const message = cure?.infer?.encoding
      ? say.textReadAs(encodingParts(label).name)
      : say.chosen(label);
    const controls = html`<button @click=${() => session.undo(fix)}>${say.undo}</button>`;
    return notice('note', { message }, { controls });
  });
}

/** One sentence for all the warnings with a code whose own message speaks of NULL or of types. */
function plainMessage(
  screen: ImportScreen,
  code: Code,
  warnings: Diagnostic[],
): string | undefined {
  const { say, session } = screen;
  const names = new Set(warnings.map(({ column }) => column));
  const columns = session.schema?.columns.filter(({ name }) => names.has(name)) ?? [];
  const labels = columns.map(({ name }) => screen.labelOf(name));
  switch (code) {
    case 'unit_set_aside': {
      const units = new Set(columns.flatMap(({ profile }) => profile?.spelling.unit ?? []));
      return say.unitsDropped(labels, [...units]);
    }
    case 'year_month':
      return say.monthsAsDates(labels);
    case 'spreadsheet_error':
    case 'cell_errors':
      return say.errorsAsEmpty;
    case 'formula_without_result':
      return say.formulasAsEmpty;
    default:
      return undefined;
  }
}

export function notesView(screen: ImportScreen, kind: 'warning' | 'note'): TemplateResult[] {
  const { session, words } = screen;
  const byCode = Map.groupBy(session.schema?.warnings ?? [], ({ code }) => code);
  const notes = [...byCode].flatMap(([code, warnings]) => {
    const [first] = warnings;
    const plain = plainMessage(screen, code, warnings);
    if (!first || UNSAID.has(code) || SUSPECT.has(code) !== (kind === 'warning')) return [];
    // The other warnings about a column are its match, a question, or its rows with problems.
    if (!plain && first.column !== undefined && fixesFor(screen, first).length === 0) return [];
    if (plain && session.step === 'match') return [];
    const { message } = words.diagnostic({ ...first, message: plain ?? first.message });
    return notice(kind, { message }, { controls: fixButtons(screen, first) });
  });
  return kind === 'note' ? [...appliedFixes(screen), ...notes] : notes;
}
