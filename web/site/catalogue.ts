// The searchable table of every dialect's types.
import { html, nothing, render, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { formatFor } from '../element/format.js';
import { type Choice, field, plainChoices, selectField } from '../element/views/controls.js';
import { keepInAddress, settingOf } from './address.js';
import type { SiteData } from './data.js';
import { whenVisible } from './engine.js';
import { findLandings, landingOf } from './landings.js';
import { find, type Hit, KINDS } from './search.js';

/** Each key is also a parameter of the address. */
type Filter = Record<'search' | 'of' | 'logical' | 'becomes', string>;

const FIRST_ROWS = 20;
const { count, number } = formatFor('en');

export class Catalogue {
  readonly #container: HTMLElement;
  readonly #data: SiteData;
  readonly #titles: Map<string, string>;
  readonly #logicalTypes: string[];
  #filter: Filter;
  #hits: Hit[] = [];
  #showsAll = false;
  #resolving?: AbortController;

  constructor(container: HTMLElement, data: SiteData) {
    this.#container = container;
    this.#data = data;
    this.#titles = new Map(data.dialects.map(({ name, title }) => [name, title]));
    this.#logicalTypes = [...new Set(data.entries.map(({ logicalType }) => logicalType))].sort();
    const dialects = [...this.#titles.keys()];
    this.#filter = {
      search: settingOf('search') ?? '',
      of: settingOf('of', dialects) ?? '',
      logical: settingOf('logical', this.#logicalTypes) ?? '',
      becomes: settingOf('becomes', dialects) ?? container.dataset.becomes ?? '',
    };
    this.#search();
    whenVisible(container, () => this.#resolve());
  }

  get #shown(): Hit[] {
    return this.#showsAll ? this.#hits : this.#hits.slice(0, FIRST_ROWS);
  }

  #change(part: Partial<Filter>): void {
    this.#filter = { ...this.#filter, ...part };
    this.#search();
    this.#resolve();
    keepInAddress('types', part);
  }

  #search(): void {
    const { search, of, logical } = this.#filter;
    const entries = this.#data.entries.filter(
      ({ dialect, logicalType }) =>
        [dialect, ''].includes(of) && [logicalType, ''].includes(logical),
    );
    this.#hits = find(search, entries, this.#data.dialects);
    this.#draw();
  }

  #resolve(): void {
    this.#resolving?.abort();
    this.#resolving = new AbortController();
    void findLandings(this.#shown, this.#filter.becomes, this.#resolving.signal, () =>
      this.#draw(),
    );
  }

  #showAll(): void {
    this.#showsAll = true;
    this.#draw();
    this.#resolve();
    // The button is gone, so the keyboard goes on from the first new row.
    const rows = this.#container.querySelectorAll<HTMLElement>('tbody th');
    rows[FIRST_ROWS]?.focus({ preventScroll: true });
  }

  #draw(): void {
    const hits = this.#hits;
    const more = html`
      <button class="more" @click=${() => this.#showAll()}>Show all ${number(hits.length)}</button>
    `;
    const none = html`<p class="empty">No type matches. Try fewer words, or widen the filters.</p>`;
    const view = html`
      ${this.#filters()} ${hits.length > 0 ? this.#table() : none}
      ${hits.length > this.#shown.length ? more : nothing}
    `;
    render(view, this.#container);
  }

  #filters(): TemplateResult {
    const choose = (label: string, key: keyof Filter, choices: Choice<string>[]) =>
      selectField(label, choices, this.#filter[key], (value) => this.#change({ [key]: value }));
    const onSearch = ({ target }: Event): void =>
      this.#change({ search: (target as HTMLInputElement).value });
    const search = html`<input
      type="search"
      maxlength="200"
      spellcheck="false"
      placeholder="varchar(255), sql server, time of day…"
      .value=${this.#filter.search}
      @input=${onSearch}
    />`;
    return html`
      <div class="filters">
        ${field('Search the types', search)}
        ${choose('Types of', 'of', [['', 'All dialects'], ...this.#titles])}
        ${choose('Logical type', 'logical', [['', 'All'], ...plainChoices(this.#logicalTypes)])}
        ${choose('What they become in', 'becomes', [...this.#titles])}
        <span role="status">${count(this.#hits.length, 'type')}</span>
      </div>
    `;
  }

  #table(): TemplateResult {
    const { becomes } = this.#filter;
    const heading = `In ${this.#titles.get(becomes)}`;
    const rows = repeat(
      this.#shown,
      ({ entry }) => entry,
      (hit) => this.#row(hit, heading),
    );
    const isBusy = this.#shown.some((hit) => !landingOf(hit, becomes));
    return html`
      <table aria-label="Types" aria-busy=${isBusy}>
        <thead>
          <tr>
            <th>Type</th><th class="narrow">Dialect</th><th>Holds</th>
            <th class="narrow">Logical type</th><th>${heading}</th>
          </tr>
        </thead>
        <tbody>${rows}</tbody>
      </table>
    `;
  }

  #row(hit: Hit, heading: string): TemplateResult {
    const { dialect, type, aliases, logicalType, portableType, meaning, limits } = hit.entry;
    const { targetType, caution } = landingOf(hit, this.#filter.becomes) ?? {};
    const why =
      caution && html`<details><summary>${caution.summary}</summary>${caution.detail}</details>`;
    const sized = html`<code class="soft">${hit.spelling} →</code> `;
    return html`
      <tr>
        <th scope="row" tabindex="-1">
          <code>${type}</code>
          ${aliases.length > 0 ? html`<small>${aliases.join(', ')}</small>` : nothing}
        </th>
        <td data-label="Dialect"><div>${this.#titles.get(dialect)}</div></td>
        <td data-label="Holds">
          <div>
            ${KINDS[portableType]}${meaning ? ` (${meaning})` : ''}
            ${limits ? html`<small>${limits}</small>` : nothing}
          </div>
        </td>
        <td data-label="Logical type"><div>${logicalType}</div></td>
        <td data-label=${heading}>
          <div>
            ${hit.spelling === type ? nothing : sized}<code class="result">${targetType}</code>
            ${why ?? nothing}
          </div>
        </td>
      </tr>
    `;
  }
}
