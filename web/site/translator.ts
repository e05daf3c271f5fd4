// A pasted CREATE TABLE beside the same table in another dialect, and how each type was chosen.
import { html, nothing, render, type TemplateResult } from 'lit';
import { type Diagnostic, mergeOptions, type Plan, type PlanColumn } from 'typepivot';
import { formatFor } from '../element/format.js';
import { codeBlock } from '../element/views/code.js';
import { type Choice, plainChoices, selectField } from '../element/views/controls.js';
import { keepInAddress, settingOf } from './address.js';
import type { SiteData } from './data.js';
import { whenVisible } from './engine.js';
import { type Request, type Translation, translate } from './translation.js';

const TYPING_PAUSE_MILLISECONDS = 200;
const { count } = formatFor('en');

const STEPS: Record<PlanColumn['step'], [name: string, meaning: string]> = {
  override: ['Override', 'You chose the type.'],
  affinity: ['Affinity', 'The target has a rule for this very type.'],
  physical: ['Physical', 'The target knows the name, with the same meaning.'],
  pivot: ['Pivot', 'The narrowest type that holds all the values.'],
  existing: ['Existing', 'The table has the column already.'],
};

export class Translator {
  readonly #container: HTMLElement;
  readonly #dialects: Choice<string>[];
  #request: Request;
  #result: Translation = { tables: [], warnings: [] };
  #isBusy = true;
  #copying = '';
  #timer?: ReturnType<typeof setTimeout>;

  constructor(container: HTMLElement, { dialects, sampleSql }: SiteData) {
    this.#container = container;
    this.#dialects = dialects.map(({ name, title }) => [name, title]);
    const names = dialects.map(({ name }) => name);
    const chosen = (key: string): string => settingOf(key, names) ?? container.dataset[key] ?? '';
    // The sample is in the page's own dialect, so it does not suit a link that names another.
    const sql = chosen('from') === container.dataset.from ? sampleSql : '';
    this.#request = { sql, from: chosen('from'), to: chosen('to'), options: {} };
    this.#draw();
    whenVisible(container, () => void this.#run());
  }

  /** A cure is for one table and one target, so any other change drops it. */
  #change(part: Partial<Request>, delay = 0): void {
    this.#request = { ...this.#request, options: {}, ...part };
    this.#isBusy = true;
    this.#copying = '';
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#run(), delay);
  }

  async #run(): Promise<void> {
    const request = this.#request;
    const result = await translate(request);
    if (request !== this.#request) return;
    this.#result = result;
    this.#isBusy = false;
    const focused = document.activeElement;
    this.#draw();
    // A cure's button goes away once used, and the keyboard must not lose its place.
    if (focused && !focused.isConnected) this.#container.querySelector('pre')?.focus();
  }

  async #copy(sql: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(sql);
      this.#copying = 'Copied';
    } catch {
      this.#copying = 'Could not copy';
    }
    this.#draw();
  }

  #draw(): void {
    const { planned, warnings } = this.#result;
    const status = planned
      ? `${count(planned.columns.length, 'column')}, ${count(warnings.length, 'warning')}`
      : '';
    const view = html`
      <div class="sides">${this.#source()}${this.#target()}</div>
      <p class="unseen" role="status">${this.#copying || status}</p>
      <div aria-busy=${this.#isBusy}>
        ${warnings.map((warning) => this.#notice('warning', warning))}
        ${planned ? columnsView(planned) : nothing}
      </div>
    `;
    render(view, this.#container);
  }

  #dialectField(label: string, key: 'from' | 'to'): TemplateResult {
    return selectField(label, this.#dialects, this.#request[key], (dialect) => {
      keepInAddress('translate', { [key]: dialect });
      this.#change({ [key]: dialect });
    });
  }

  #source(): TemplateResult {
    const { tables, table = '' } = this.#result;
    const onInput = ({ target }: Event): void =>
      this.#change({ sql: (target as HTMLTextAreaElement).value }, TYPING_PAUSE_MILLISECONDS);
    const choose = (name: string): void => this.#change({ table: name });
    return html`
      <div class="side">
        <div class="bar">
          ${this.#dialectField('From', 'from')}
          ${tables.length > 1 ? selectField('Table', plainChoices(tables), table, choose) : nothing}
        </div>
        <textarea
          aria-label="CREATE TABLE to translate"
          placeholder="Paste a CREATE TABLE, or a whole dump"
          spellcheck="false"
          autocapitalize="off"
          .value=${this.#request.sql}
          @input=${onInput}
        ></textarea>
      </div>
    `;
  }

  #target(): TemplateResult {
    const { planned, error } = this.#result;
    const copy = (): void => void (planned && !this.#isBusy && this.#copy(planned.sql));
    let content: TemplateResult = html`<p class="empty">The table appears here.</p>`;
    if (planned) content = codeBlock('Translated table', 'sql', planned.sql);
    if (error) content = this.#notice('error', error);
    return html`
      <div class="side">
        <div class="bar">
          ${this.#dialectField('To', 'to')}
          <button ?disabled=${!planned} @click=${copy}>${this.#copying || 'Copy SQL'}</button>
        </div>
        ${content}
      </div>
    `;
  }

  #notice(kind: 'warning' | 'error', { message, hint, cures = [] }: Diagnostic): TemplateResult {
    const buttons = cures
      .filter(({ plan }) => plan)
      .map(({ label, plan }) => {
        const apply = (): void =>
          this.#change({ options: mergeOptions(this.#request.options, plan) });
        return html`<button @click=${apply}>${label}</button>`;
      });
    return html`
      <div class="notice ${kind}" role=${kind === 'error' ? 'alert' : 'note'}>
        <p>${message} <small>${hint}</small></p>
        ${buttons}
      </div>
    `;
  }
}

function columnsView({ columns, schema }: Plan): TemplateResult {
  const sources = new Map(schema.columns.map((column) => [column.name, column]));
  const rows = columns.map(({ name, targetType, step, reason }) => {
    const source = sources.get(name);
    return html`
      <tr>
        <th scope="row"><code>${name}</code></th>
        <td data-label="From"><code>${source?.declared?.type ?? source?.physicalType}</code></td>
        <td data-label="To"><code class="result">${targetType}</code></td>
        <td data-label="Step"><div><span class="step">${STEPS[step][0]}</span></div></td>
        <td data-label="Reason" class="soft"><div>${reason}</div></td>
      </tr>
    `;
  });
  const used = Object.entries(STEPS).filter(([step]) => columns.some((one) => one.step === step));
  return html`
    <table aria-label="How each type was chosen">
      <thead>
        <tr>
          <th>Column</th><th>From</th><th>To</th>
          <th class="narrow">Step</th><th class="wide">Reason</th>
        </tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>
    <dl class="legend">
      ${used.map(([, [name, meaning]]) => html`<div><dt class="step">${name}</dt><dd>${meaning}</dd></div>`)}
    </dl>
  `;
}
