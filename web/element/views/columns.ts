// The list of columns: searched, and a page at a time, so that a wide file draws quickly.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Column, Diagnostic, Schema } from 'typepivot';
import { misfitsIn, pathsWithin } from '../members.js';
import { warningsOf } from '../outcome.js';
import type { Screen } from '../screen.js';
import { columnRow } from './column-row.js';
import { checkbox, pager } from './controls.js';

const PAGE_SIZE = 50;

function columnList(screen: Screen, schema: Schema): TemplateResult {
  const { review, view, words } = screen;
  const text = words.review;
  const warnings = Map.groupBy(warningsOf(review), ({ column }) => column);
  const targets = new Map(
    review.plan?.columns.filter(({ generated }) => !generated).map((one) => [one.name, one]),
  );
  const warningsAt = (column: Column): Diagnostic[] =>
    pathsWithin([column]).flatMap((path) => warnings.get(path) ?? []);
  const isFlagged = (column: Column): boolean =>
    warningsAt(column).length > 0 || misfitsIn(column) > 0 || review.error?.column === column.name;
  const flagged = schema.columns.filter(isFlagged);
  const search = view.search.trim().toLowerCase();
  const matching = (view.onlyFlagged ? flagged : schema.columns).filter(({ name, type }) =>
    [name, type, targets.get(name)?.targetName].some((word) =>
      word?.toLowerCase().includes(search),
    ),
  );
  const page = Math.max(0, Math.min(view.page, Math.ceil(matching.length / PAGE_SIZE) - 1));
  const shown = matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const turn = (page: number): void => screen.show({ page });
  const onSearch = ({ target }: Event): void =>
    screen.show({ search: (target as HTMLInputElement).value, page: 0 });

  return html`
    <div class="toolbar">
      <input type="search" aria-label=${text.findColumn} placeholder=${text.findColumn} .value=${view.search} @input=${onSearch} />
      ${checkbox(text.flaggedColumns(flagged.length), view.onlyFlagged, (onlyFlagged) =>
        screen.show({ onlyFlagged, page: 0 }),
      )}
      ${matching.length > PAGE_SIZE ? pager(words, { page, size: PAGE_SIZE, total: matching.length }, turn) : nothing}
    </div>
    <table aria-label=${text.columns}>
      <thead>
        <tr>
          <th scope="col" class="name">${text.column}</th>
          <th scope="col" class="source">${text.source}</th>
          <th scope="col" class="logical">${text.logical}</th>
          <th scope="col" class="target">${text.target}</th>
          <th scope="col" class="values">${text.confidence}</th>
          <th scope="col" class="toggle"><span class="unseen">${text.edit}</span></th>
        </tr>
      </thead>
      ${repeat(
        shown,
        ({ name }) => name,
        (column) =>
          columnRow(screen, {
            column,
            target: targets.get(column.name),
            warnings: warningsAt(column),
          }),
      )}
    </table>
    ${shown.length === 0 ? html`<p class="empty">${text.noColumnMatches}</p>` : nothing}
    <p class="legend" aria-hidden="true">
      <span class="valid">${text.valid}</span><span class="doubt">${text.inDoubt}</span>
      <span class="null">${text.null}</span><span class="misfit">${text.misfit}</span>
    </p>
  `;
}

export function columnsView(screen: Screen, schema: Schema): TemplateResult {
  const { plan, choices, error } = screen.review;
  const inputs = [schema, plan, choices, error, screen.view, screen.words];
  return html`<div class="columns">${guard(inputs, () => columnList(screen, schema))}</div>`;
}
