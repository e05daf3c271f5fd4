// What the user takes away: the SQL, the contract, the rows and the changes.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { until } from 'lit/directives/until.js';
import type { Load, OutputFormat, Plan, Schema } from 'typepivot';
import { toProblem } from '../problem.js';
import type { Screen, Tab } from '../screen.js';
import { changesPanel } from './changes.js';
import { codeBlock } from './code.js';
import { type Choice, icon, progressBar, select } from './controls.js';
import { curableNotice } from './notices.js';

const ROW_FORMATS: Choice<OutputFormat>[] = [
  ['csv', 'CSV'],
  ['jsonl', 'JSON lines'],
];
const PREVIEW_LINES = 10;
const MAX_COPIED_BYTES = 10_000_000;

const PANELS: Record<Tab, (screen: Screen, schema: Schema) => unknown> = {
  SQL: sqlPanel,
  Contract: contractPanel,
  Rows: rowsPanel,
  Changes: (screen) => [changesPanel(screen), screen.review.changes && sqlPanel(screen)],
};
const TABS = Object.keys(PANELS) as Tab[];

/** An action that is left out is shown disabled. */
function exportButtons(what: string, copy?: () => unknown, download?: () => unknown) {
  return html`
    <button aria-disabled=${!copy} aria-label="Copy ${what}" @click=${copy}>${icon('copy')} Copy</button>
    <button class="primary" aria-disabled=${!download} @click=${download}>
      ${icon('download')} Download ${what}
    </button>
  `;
}

function textButtons({ exports }: Screen, what: string, extension: string, text?: string) {
  if (!text) return exportButtons(what);
  return exportButtons(
    what,
    () => exports.copy(what, text),
    () => exports.download(extension, text),
  );
}

function waiting({ review }: Screen): TemplateResult {
  const words = review.error ? 'This follows once the error above is cured.' : 'Working…';
  return html`<p class="empty">${words}</p>`;
}

/** Draws the result of a call to the worker, or its error. */
function awaited(screen: Screen, view: Promise<unknown>): unknown {
  const shown = view.catch((thrown) => curableNotice(screen, 'error', toProblem(thrown)));
  return keyed(view, html`${until(shown, waiting(screen))}`);
}

function sqlPanel(screen: Screen): TemplateResult {
  const { plan, usablePlan } = screen.review;
  if (!plan) return waiting(screen);
  const savePlan = () =>
    usablePlan && screen.exports.download('plan.json', JSON.stringify(usablePlan));
  return html`
    ${codeBlock('SQL', 'sql', plan.sql || '-- The table already fits this file.')}
    <div class="exports">
      <button class="quiet" aria-disabled=${!usablePlan} @click=${savePlan}>Save plan</button>
      ${textButtons(screen, 'SQL', 'sql', usablePlan?.sql)}
    </div>
  `;
}

function contractPanel(screen: Screen, schema: Schema): unknown {
  const { review } = screen;
  if (review.progress || review.error) return waiting(screen);
  const named = { ...schema, table: review.tableName };
  const view = (text: string): TemplateResult => html`
    ${codeBlock('ODCS contract', 'yaml', text)}
    <div class="exports">${textButtons(screen, 'contract', 'odcs.yaml', text)}</div>
  `;
  const load = () => awaited(screen, review.worker.call('contractText', named).then(view));
  return guard([schema, named.table], load);
}

function rowButtons(screen: Screen, plan: Plan): TemplateResult {
  const { exports, review } = screen;
  const { conversion } = exports;
  const { size } = review.file;
  if (conversion) {
    return progressBar(screen.words, 'Converting', conversion.bytes, size, () =>
      conversion.controller.abort(),
    );
  }
  const setFormat = (format: OutputFormat): void => exports.choose({ format });
  const copy = () => exports.convertRows(plan, 'clipboard');
  const download = () => exports.convertRows(plan, 'file');
  return html`
    ${select('Format of the rows', ROW_FORMATS, exports.options.format, setFormat)}
    ${exportButtons('rows', size <= MAX_COPIED_BYTES ? copy : undefined, download)}
  `;
}

function loadStatement({ sql, client }: Load): unknown {
  if (!sql) return nothing;
  return html`
    <p class="caption">Load them with ${client ?? 'this statement'}:</p>
    ${codeBlock('Load statement', 'sql', sql)}
  `;
}

function rowsPanel(screen: Screen): TemplateResult {
  const { file, worker, usablePlan: plan } = screen.review;
  const { options } = screen.exports;
  if (!plan) return waiting(screen);
  const view = (text: string): TemplateResult =>
    codeBlock('First converted rows', 'rows', text.split('\n', PREVIEW_LINES).join('\n'));
  const load = () => awaited(screen, worker.call('firstLines', { file, plan, options }).then(view));
  return html`
    <p class="caption">The first rows, as ${plan.dialect} loads them.</p>
    ${guard([plan, options], load)} ${loadStatement(plan.load[options.format])}
    <div class="exports">${rowButtons(screen, plan)}</div>
  `;
}

function tabList(screen: Screen): TemplateResult {
  const current = screen.view.tab;
  const open = (tab: Tab): void => screen.show({ tab });
  const onKey = ({ key, currentTarget }: KeyboardEvent): void => {
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    const button = [...(currentTarget as HTMLElement).querySelectorAll('button')].at(to);
    button?.focus();
    button?.click();
  };
  return html`
    <div role="tablist" aria-label="Output" @keydown=${onKey}>
      ${TABS.map(
        (tab) => html`
          <button
            id="tab-${tab}"
            role="tab"
            aria-controls="panel"
            aria-selected=${tab === current}
            tabindex=${tab === current ? 0 : -1}
            @click=${() => open(tab)}
          >
            ${tab}
          </button>
        `,
      )}
    </div>
  `;
}

export function outputView(screen: Screen, schema: Schema): TemplateResult {
  const { exports } = screen;
  const { setAside, problem } = exports;
  const { tab } = screen.view;
  return html`
    <div class="output">
      <div class="sticky">
        ${tabList(screen)}
        <div id="panel" role="tabpanel" aria-labelledby="tab-${tab}">
          ${keyed(tab, html`${PANELS[tab](screen, schema)}`)}
        </div>
        ${problem ? curableNotice(screen, 'error', problem) : nothing}
        <p class="outcome">
          <span aria-live="polite">${exports.message}</span>
          ${
            setAside &&
            html`<button @click=${() => exports.download('set-aside.jsonl', setAside)}>
              Download the rows set aside
            </button>`
          }
        </p>
      </div>
    </div>
  `;
}
