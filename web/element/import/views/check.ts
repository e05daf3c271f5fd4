// The last step: any questions, the rows as they will be imported, and the button that confirms.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Column } from 'typepivot';
import { type Heading as GridHeading, gridView } from '../../views/grid.js';
import { explain } from '../explanations.js';
import type { Matches } from '../matches.js';
import type { ImportScreen } from '../screen.js';
import { isOpen } from '../selections.js';
import type { Checked } from '../session.js';
import { notesView } from './notes.js';
import { downloadButton, failureView, footer, type Heading, heading } from './parts.js';
import { groupsOf, questionsView } from './questions.js';

const openQuestions = ({ session }: ImportScreen): number =>
  groupsOf(session.selections.questions).filter((group) => group.some(isOpen)).length;

export function verdictOf(screen: ImportScreen): Heading {
  const { say, session } = screen;
  if (openQuestions(screen) > 0) {
    return { title: say.questionsTitle(groupsOf(session.selections.questions).length) };
  }
  if (!session.checked) return { title: say.checking };
  const { good, bad } = session.checked;
  if (good + bad === 0) return { title: say.noRows, tone: 'error' };
  if (bad === 0) return { title: say.allReady(good), tone: 'done' };
  const title = say.someBroken(bad, good + bad);
  return good > 0 && session.canSkipRows
    ? { title, hint: say.willBeSkipped, tone: 'warning' }
    : { title, hint: say.mustBeFixed, tone: 'error' };
}

function withScale(digits: string, scale = 0): string {
  const [whole = '', fraction = ''] = digits.split('.');
  return scale > 0 && /^-?\d+$/.test(whole) ? `${whole}.${fraction.padEnd(scale, '0')}` : digits;
}

function formatOf({ words, say }: ImportScreen, column?: Column): GridHeading['format'] {
  switch (column?.type) {
    case 'boolean':
      return (value) => (/^(true|1)$/.test(value) ? say.yes : say.no);
    case 'decimal':
    case 'float':
      return (value) => words.format.decimal(withScale(value, column.scale));
    case 'date':
    case 'timestamp':
      return words.format.date;
    case 'timestamptz':
      return (value) => words.format.date(value.replace(/(Z|\+00:00)$/, ` ${say.zone('')}`));
    default:
      // Whole numbers stay as they are, since many are years or ids.
      return undefined;
  }
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

function rowsGrid(screen: ImportScreen, { made }: Matches, checked: Checked, showsBroken: boolean) {
  const { say, words, explanations } = screen;
  const byName = new Map(made.map((match) => [match.name, match]));
  const columns = checked.plan.columns.map(({ name }) => byName.get(name));
  const headings = columns.map((match): GridHeading => {
    const { label = '', from = null, column } = match ?? {};
    const source = from === null ? label : screen.headerText(from);
    return {
      name: label,
      note: lettersOf(source) === lettersOf(label) ? undefined : source,
      isNumeric: column?.logicalType === 'number' || column?.logicalType === 'integer',
      format: formatOf(screen, column),
    };
  });
  const rows = showsBroken ? checked.broken : checked.first;
  const total = showsBroken ? checked.bad : checked.good + checked.bad;
  return html`
    ${gridView(words, {
      label: showsBroken ? say.problemRows : say.firstRows,
      headings,
      rows,
      hidden: columns.flatMap((match, at) => (match ? [] : at)),
      explain: (misfit) =>
        words.diagnostic({ ...misfit, message: explain(explanations, misfit) }).message,
    })}
    ${rows.length < total ? html`<p class="grid-note">${say.showing(rows.length, total)}</p>` : nothing}
  `;
}

function rowsView(screen: ImportScreen, matches: Matches, checked: Checked): unknown {
  const { say, words, session } = screen;
  const showsBroken = checked.bad > 0 && !screen.showsFirstRows;
  const tab = (label: string, showsFirstRows: boolean): TemplateResult => html`
    <button aria-pressed=${showsFirstRows !== showsBroken} @click=${() => screen.show({ showsFirstRows })}>
      ${label}
    </button>
  `;
  const tools = html`
    <div class="row-tools">
      <div class="switch">${tab(say.problemRows, false)}${tab(say.firstRows, true)}</div>
      ${downloadButton(screen)}
    </div>
  `;
  if (checked.first.length === 0) return nothing;
  return html`
    <div class="rows" aria-busy=${session.work !== undefined}>
      ${checked.bad > 0 ? tools : nothing}
      ${guard([checked, words, showsBroken], () => rowsGrid(screen, matches, checked, showsBroken))}
    </div>
  `;
}

function confirmBar(screen: ImportScreen): TemplateResult {
  const { say, session, handover } = screen;
  const { checked, choices } = session;
  const open = openQuestions(screen);
  if (open > 0) return footer(say.unanswered(open), say.cannotConfirm, undefined);
  if (!checked || !choices) return footer('', say.cannotConfirm, undefined);
  const skips = checked.bad > 0 ? say.willSkip(checked.bad) : '';
  return handover
    ? footer(skips, say.importing, undefined)
    : footer(skips, say.confirm(checked.good), () => screen.confirm());
}

export function checkView(screen: ImportScreen, matches: Matches): TemplateResult {
  const { say, session } = screen;
  const { checked } = session;
  const leftOut = matches.leftOut.map((header) => screen.headerText(header));
  return html`
    ${heading(verdictOf(screen))}
    <div ?inert=${screen.handover === 'sending'}>
      ${questionsView(screen)}
      <div class="summary">
        <p>${say.matched(matches.made.length)} ${leftOut.length > 0 ? say.leftOut(leftOut) : nothing}</p>
        <button @click=${() => screen.goTo('match')}>${say.changeMatches}</button>
      </div>
      ${notesView(screen, 'warning')} ${checked && rowsView(screen, matches, checked)}
      ${notesView(screen, 'note')}
    </div>
    <div class="foot">${failureView(screen)} ${confirmBar(screen)}</div>
  `;
}
