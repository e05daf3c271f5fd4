// A read-only grid of rows, with each misfit marked in its cell and explained under its row.
import { html, nothing, type TemplateResult } from 'lit';
import type { Words } from '../strings/words.js';
import type { GridRow, Misfit } from '../worker/rows.js';
import { icon } from './controls.js';

export interface Heading {
  name: string;
  /** Small text under the name. */
  note?: string;
  isNumeric?: boolean;
  /** How to show a value that lands. Default: as it is. */
  format?(value: string): string;
}

export interface Grid {
  label: string;
  /** One for each cell of a row. */
  headings: Heading[];
  rows: GridRow[];
  /** The places of the columns to leave out. */
  hidden?: number[];
  /** Default: the library's message. */
  explain?(misfit: Misfit): string;
  /** What stands for no value. Default: nothing. */
  nullText?: string;
}

/** So that a wide file draws quickly. Columns with misfits are shown besides these. */
const MAX_COLUMNS = 60;
const MAX_CELL_LENGTH = 200;

const shortened = (text: string): string =>
  text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH).toWellFormed()}…` : text;

function cellView(words: Words, grid: Grid, row: GridRow, at: number): TemplateResult {
  const { isNumeric, format } = grid.headings[at] ?? {};
  const value = row.cells[at] ?? null;
  const alignment = isNumeric ? 'numeric' : '';
  if (row.misfits.some((misfit) => misfit.at === at)) {
    return html`<td class="broken ${alignment}">
      <span role="img" aria-label=${words.common.doesNotFit}>${icon('error')}</span>
      <bdi>${value ? shortened(value) : html`<i>${words.common.emptyCell}</i>`}</bdi>
    </td>`;
  }
  if (value === null) return html`<td class=${alignment}><i>${grid.nullText}</i></td>`;
  const text = shortened(format && row.misfits.length === 0 ? format(value) : value);
  return html`<td class=${alignment} title=${text}><bdi>${text}</bdi></td>`;
}

export function gridView(words: Words, grid: Grid): TemplateResult {
  const { label, headings, rows, hidden = [] } = grid;
  const explain = grid.explain ?? ((misfit: Misfit) => words.diagnostic(misfit).message);
  const withMisfits = new Set(rows.flatMap(({ misfits }) => misfits.map(({ at }) => at)));
  const wanted = [...headings.entries()].filter(([at]) => !hidden.includes(at));
  const shown = wanted.filter(([at], place) => place < MAX_COLUMNS || withMisfits.has(at));
  const reasons = ({ misfits }: GridRow): TemplateResult => html`
    <tr class="reasons">
      <td colspan=${shown.length + 1}>${misfits.map((misfit) => html`<p>${explain(misfit)}</p>`)}</td>
    </tr>
  `;
  const rowView = (row: GridRow): TemplateResult => html`
    <tr class=${row.misfits.length > 0 ? 'left-out' : ''}>
      <td class="line">${words.format.number(row.line)}</td>
      ${shown.map(([at]) => cellView(words, grid, row, at))}
    </tr>
    ${row.misfits.length > 0 ? reasons(row) : nothing}
  `;
  const unshown = wanted.length - shown.length;
  return html`
    <div class="grid" role="region" aria-label=${label} tabindex="0">
      <table>
        <thead>
          <tr>
            <th scope="col" class="line">${words.common.line}</th>
            ${shown.map(
              ([, { name, note, isNumeric }]) => html`
                <th scope="col" class=${isNumeric ? 'numeric' : ''}>
                  <bdi>${name}</bdi> ${note && html`<small>${note}</small>`}
                </th>
              `,
            )}
          </tr>
        </thead>
        <tbody>${rows.map(rowView)}</tbody>
      </table>
    </div>
    ${unshown > 0 ? html`<p class="grid-note">${words.common.columnsNotShown(unshown)}</p>` : nothing}
  `;
}
