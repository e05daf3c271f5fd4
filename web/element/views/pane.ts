// The main pane: the columns, the first rows, or the rows that break.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Code, Plan, Schema } from 'typepivot';
import type { Answer } from '../lookups.js';
import type { Review } from '../review.js';
import type { Pane, Screen } from '../screen.js';
import type { GridRow } from '../worker/rows.js';
import { columnsView } from './columns.js';
import { pager } from './controls.js';
import { gridView } from './grid.js';
import { curableNotice, waiting } from './notices.js';

const ROWS_SHOWN = 50;
/** Counting millions of rows that break would hold up the first of them. */
const ROWS_COUNTED_AHEAD = 10_000;
const ABOUT_ROWS: Code[] = ['type_conflict', 'no_row_fits'];
const NUMERIC_TYPES = ['integer', 'decimal', 'float'];

/** Rows, with the plan whose columns they have. */
interface Shown {
  plan: Plan;
  rows: GridRow[];
}

function hasBrokenRows({ plan, error, outcome }: Review): boolean {
  if (!plan) return false;
  return error ? ABOUT_ROWS.includes(error.code) : Boolean(outcome.rows?.summary?.quarantined);
}

/** A button that leads to the rows that break, if there are any. */
export function showBrokenRows(screen: Screen): unknown {
  if (!hasBrokenRows(screen.review)) return nothing;
  const show = ({ target }: Event): void => {
    screen.show({ pane: 'brokenRows', brokenPage: 0 });
    const root = (target as Element).getRootNode() as ShadowRoot;
    const place = root.querySelector<HTMLElement>('.switch > :last-child');
    place?.focus({ preventScroll: true });
    // The pane may be far shorter than the list of columns that it replaces.
    requestAnimationFrame(() => place?.closest('.pane')?.scrollIntoView({ block: 'nearest' }));
  };
  return html`<button @click=${show}>${screen.words.review.showBrokenRows}</button>`;
}

function rowGrid({ words }: Screen, label: string, { plan, rows }: Shown): unknown {
  const headings = plan.columns.map(({ targetName, targetType, stored }) => ({
    name: targetName,
    note: targetType,
    isNumeric: NUMERIC_TYPES.includes(stored.type),
  }));
  const nullText = words.review.nullCell;
  return guard([rows, words], () => gridView(words, { label, headings, rows, nullText }));
}

/** The last rows stay in view while the next are found, so that the pane does not jump. */
function answered<Value>(screen: Screen, answer: Answer<Value>, draw: (value: Value) => unknown) {
  if (answer.problem) return curableNotice(screen, 'error', answer.problem);
  if (!answer.value) return waiting(screen);
  return html`<div class="rows" aria-busy=${answer.isPending}>${draw(answer.value)}</div>`;
}

function firstRowsView(screen: Screen, plan: Plan): unknown {
  const { file, worker } = screen.review;
  const text = screen.words.review;
  const answer = screen.lookups.ask('firstRows', [plan], async (signal) => ({
    plan,
    rows: await worker.call('firstRows', { file, plan, limit: ROWS_SHOWN }, { signal }),
  }));
  return answered(screen, answer, (shown) => {
    if (shown.rows.length === 0) return html`<p class="empty">${text.noRows}</p>`;
    return html`
      <div class="toolbar"><p>${text.firstRowsCaption(shown.rows.length)}</p></div>
      ${rowGrid(screen, text.firstRows, shown)}
    `;
  });
}

function brokenRowsView(screen: Screen, plan: Plan): unknown {
  const { file, worker } = screen.review;
  const { words } = screen;
  const text = words.review;
  const wanted = screen.view.brokenPage;
  const answer = screen.lookups.ask('brokenRows', [plan, wanted], async (signal) => {
    const load = async (page: number) => {
      const skip = page * ROWS_SHOWN;
      const input = { file, plan, skip, limit: ROWS_SHOWN, most: skip + ROWS_COUNTED_AHEAD };
      const found = await worker.call('brokenRows', input, { signal });
      return { ...found, plan, page, hasMore: found.total === input.most };
    };
    const found = await load(wanted);
    // A correction may have left fewer pages.
    return found.rows.length === 0 && wanted > 0 ? load(0) : found;
  });
  const turn = (brokenPage: number): void => screen.show({ brokenPage });
  return answered(screen, answer, (shown) => {
    const { page, total, hasMore } = shown;
    if (total === 0) return html`<p class="empty">${text.noBrokenRows}</p>`;
    return html`
      <div class="toolbar">
        <p>${text.brokenRowsCaption(total, hasMore)}</p>
        ${total > ROWS_SHOWN ? pager(words, { page, size: ROWS_SHOWN, total }, turn) : nothing}
      </div>
      ${rowGrid(screen, text.brokenRows, shown)}
    `;
  });
}

function paneContent(screen: Screen, schema: Schema): unknown {
  const { plan, outcome } = screen.review;
  const { pane } = screen.view;
  if (pane === 'columns') return columnsView(screen, schema);
  if (!plan || outcome.question) return waiting(screen);
  return pane === 'firstRows' ? firstRowsView(screen, plan) : brokenRowsView(screen, plan);
}

export function paneView(screen: Screen, schema: Schema): TemplateResult {
  const text = screen.words.review;
  const current = screen.view.pane;
  const button = (pane: Pane): TemplateResult => html`
    <button aria-pressed=${pane === current} @click=${() => screen.show({ pane })}>
      ${text[pane]}
    </button>
  `;
  const offersBroken = hasBrokenRows(screen.review) || current === 'brokenRows';
  return html`
    <div class="pane">
      <div class="switch" role="group" aria-label=${text.views}>
        ${button('columns')} ${button('firstRows')} ${offersBroken ? button('brokenRows') : nothing}
      </div>
      ${paneContent(screen, schema)}
    </div>
  `;
}
