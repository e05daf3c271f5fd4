// What this file needs of a table that exists.
import { html, nothing, type TemplateResult } from 'lit';
import type { Plan, Schema, Severity } from 'typepivot';
import type { Screen } from '../screen.js';
import type { ReviewStrings } from '../strings/words.js';
import type { TableChange } from '../worker/table.js';
import { type Choice, filePicker, selectField } from './controls.js';
import { notice } from './notices.js';

const MAX_LISTED = 200;

/** A table only ever grows, which breaks none of its readers. An absent column is no change. */
const SEVERITIES: Record<TableChange['kind'], Severity | undefined> = {
  incompatible: 'major',
  added: 'minor',
  widened: 'minor',
  nullable: 'minor',
  vacated: 'minor',
  absent: undefined,
};

function changeItem(text: ReviewStrings, change: TableChange): TemplateResult {
  const { column, kind, type, before = '' } = change;
  const severity = SEVERITIES[kind];
  const description = {
    incompatible: text.incompatibleColumn(type),
    added: text.addedColumn(type),
    widened: text.widenedColumn(before, type),
    nullable: text.nullableColumn,
    vacated: text.absentNullableColumn,
    absent: text.absentColumn,
  }[kind];
  return html`<li>
    <span class="badge ${severity ?? 'note'}">${severity ? text.severityName(severity) : text.unchanged}</span>
    <span><b>${column}</b> ${description}</span>
  </li>`;
}

function changeList(text: ReviewStrings, changes: TableChange[]): TemplateResult {
  const severities = changes.flatMap(({ kind }) => SEVERITIES[kind] ?? []);
  const worst = severities.includes('major') ? 'major' : 'minor';
  const unlisted = changes.length - MAX_LISTED;
  const list = () => html`
    <ul class="changes" tabindex="0" aria-label=${text.changes}>
      ${changes.slice(0, MAX_LISTED).map((change) => changeItem(text, change))}
      ${unlisted > 0 ? html`<li>${text.andMore(unlisted)}</li>` : nothing}
    </ul>
  `;
  return html`
    <p class="verdict">
      ${severities.length > 0 ? text.changeCount(severities.length, worst) : text.noChanges}
    </p>
    ${changes.length > 0 ? list() : nothing}
  `;
}

export function changesPanel(screen: Screen): TemplateResult {
  const { review, words } = screen;
  const { earlier, earlierProblem } = screen.view;
  const { existing } = review.options;
  const { changes } = review.outcome;
  const text = words.review;
  const compareWith = (existing?: Schema | Plan): void => review.choose({ existing });
  const problem = earlierProblem && notice('error', words.diagnostic(earlierProblem));
  if (!existing) {
    return html`
      <div class="empty">
        <p>${text.compareInvitation}</p>
        ${filePicker(text.loadEarlier, (file) => screen.compareWith(file))}
      </div>
      ${problem}
    `;
  }
  const loaded = earlier?.tables.find((one) => one === existing);
  const tables = earlier?.tables.map((one): Choice<Schema | Plan> => [one, one.table]) ?? [];
  return html`
    <div class="caption">
      <span>${text.comparedWith(loaded && earlier?.fileName)}</span>
      ${loaded && tables.length > 1 ? selectField(text.earlierTable, tables, loaded, compareWith) : nothing}
      <button @click=${() => compareWith(undefined)}>${text.stopComparing}</button>
    </div>
    ${problem} ${changes && changeList(text, changes)}
  `;
}
