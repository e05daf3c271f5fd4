// What the user takes away: the SQL, the contract, the rows and the changes.
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { OutputFormat, Plan, Schema } from 'typepivot';
import type { Screen, Tab } from '../screen.js';
import type { ReadyRows } from '../worker/converting.js';
import { changesPanel } from './changes.js';
import { codeBlock } from './code.js';
import { actionButton, type Choice, icon, progressBar, select } from './controls.js';
import { curableNotice, waiting } from './notices.js';

const PREVIEW_LINES = 10;
const MAX_COPIED_BYTES = 10_000_000;

const PANELS: Record<Tab, (screen: Screen, schema: Schema) => unknown> = {
  sql: sqlPanel,
  contract: contractPanel,
  rows: rowsPanel,
  changes: (screen) => [changesPanel(screen), screen.review.options.existing && sqlPanel(screen)],
};
const TABS = Object.keys(PANELS) as Tab[];

type Exported = 'Sql' | 'Contract' | 'Rows' | 'Statement';
type Action = (() => unknown) | undefined | false;

/** An action that is left out is shown disabled. */
function exportButtons({ words }: Screen, what: Exported, copy?: Action, download?: Action) {
  const text = words.review;
  const quiet = what === 'Statement' ? 'quiet' : undefined;
  return html`
    ${actionButton([icon('copy'), text.copy], copy, { label: text[`copy${what}`], look: quiet })}
    ${actionButton([icon('download'), text[`download${what}`]], download, { look: quiet ?? 'primary' })}
  `;
}

function textButtons(screen: Screen, what: Exported, extension: string, content?: string) {
  const { exports, words } = screen;
  if (!content) return exportButtons(screen, what);
  const copy = () => exports.copy(content, words.review[`copied${what}`]);
  return exportButtons(screen, what, copy, () => exports.download(extension, content));
}

function sqlPanel(screen: Screen): TemplateResult {
  const { plan, usablePlan, outcome } = screen.review;
  const text = screen.words.review;
  if (!plan || outcome.question) return waiting(screen);
  const savePlan = () => screen.exports.download('plan.json', JSON.stringify(usablePlan));
  return html`
    ${codeBlock(text.sql, 'sql', plan.sql || `-- ${text.noSqlNeeded}`)}
    <div class="exports">
      ${actionButton(text.savePlan, usablePlan && savePlan, { look: 'quiet' })}
      ${textButtons(screen, 'Sql', 'sql', usablePlan?.sql)}
    </div>
  `;
}

function contractPanel(screen: Screen, schema: Schema): unknown {
  const { review, lookups, words } = screen;
  const { plan, tableName: table, options } = review;
  const { existing } = options;
  // A contract names no dialect, so it needs a plan only to know the table that exists.
  if (review.isScanning || review.readingError || (existing && !plan)) return waiting(screen);
  const input = { schema: { ...schema, table }, existing, plan };
  const { value, problem, isPending } = lookups.ask(
    'contract',
    [schema, table, existing && plan],
    (signal) => review.worker.call('contractText', input, { signal }),
  );
  if (problem) return curableNotice(screen, 'error', problem);
  if (isPending || !value) return waiting(screen);
  return html`
    ${codeBlock(words.review.odcsContract, 'yaml', value)}
    <div class="exports">${textButtons(screen, 'Contract', 'odcs.yaml', value)}</div>
  `;
}

function rowButtons(screen: Screen, rows: ReadyRows): TemplateResult {
  const { exports, review, words } = screen;
  const { conversion } = exports;
  const { file, usablePlan: plan } = review;
  const text = words.review;
  const formats = rows.formats.map((format): Choice<OutputFormat> => [format, text[format]]);
  const setFormat = (format: OutputFormat): void => review.convertWith({ format });
  const convertTo = (to: 'clipboard' | 'file'): Action =>
    plan && !conversion && (() => exports.convertRows(plan, rows, to));
  const copy = file.size <= MAX_COPIED_BYTES && convertTo('clipboard');
  const cancel = (): void => conversion?.controller.abort();
  return html`
    <div class="exports">
      ${formats.length > 1 ? select(text.rowFormat, formats, rows.options.format, setFormat) : nothing}
      ${exportButtons(screen, 'Rows', copy, convertTo('file'))}
    </div>
    ${conversion && progressBar(words, text.converting, conversion.bytes, file.size, cancel)}
  `;
}

function loadStatement(screen: Screen, plan: Plan, format: OutputFormat): TemplateResult {
  const { sql, client } = plan.load[format];
  const text = screen.words.review;
  if (!sql) return html`<p class="caption">${text.noLoader(plan.dialect)}</p>`;
  return html`
    <p class="caption">${text.loadWith(client)}</p>
    ${codeBlock(text.loadStatement, 'sql', sql)}
    <div class="statement-exports">
      ${textButtons(screen, 'Statement', 'load.sql', screen.review.usablePlan && sql)}
    </div>
  `;
}

function firstLines(screen: Screen, plan: Plan, { options }: ReadyRows): unknown {
  const { file, worker } = screen.review;
  const { value, problem } = screen.lookups.ask('firstLines', [plan, options], (signal) =>
    worker.call('firstLines', { file, plan, options }, { signal }),
  );
  if (problem) return curableNotice(screen, 'error', problem);
  if (value === undefined) return waiting(screen);
  const lines = value.split('\n', PREVIEW_LINES).join('\n');
  return codeBlock(screen.words.review.convertedRows, 'rows', lines);
}

function rowsPanel(screen: Screen): TemplateResult {
  const { plan, rows } = screen.review.outcome;
  if (!plan || !rows || screen.review.error) return waiting(screen);
  return html`
    <p class="caption">${screen.words.review.convertedCaption(plan.dialect)}</p>
    ${firstLines(screen, plan, rows)} ${loadStatement(screen, plan, rows.options.format)}
    ${rowButtons(screen, rows)}
  `;
}

function tabList(screen: Screen): TemplateResult {
  const current = screen.view.tab;
  const text = screen.words.review;
  const open = (tab: Tab): void => screen.show({ tab });
  const onKey = (event: KeyboardEvent): void => {
    const { key, currentTarget } = event;
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    event.preventDefault();
    const button = [...(currentTarget as HTMLElement).querySelectorAll('button')].at(to);
    button?.focus();
    button?.click();
  };
  return html`
    <div role="tablist" aria-label=${text.output} @keydown=${onKey}>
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
            ${text[tab]}
          </button>
        `,
      )}
    </div>
  `;
}

function exportOutcome(screen: Screen): TemplateResult {
  const { exports, words } = screen;
  const { setAside, problem, message } = exports;
  const download = setAside && (() => exports.download('set-aside.jsonl', setAside));
  return html`
    ${problem && curableNotice(screen, 'error', problem)}
    <p class="outcome">
      <span aria-live="polite">${message}</span>
      ${download && actionButton(words.review.downloadSetAside, download)}
    </p>
  `;
}

export function outputView(screen: Screen, schema: Schema): TemplateResult {
  const { tab } = screen.view;
  return html`
    <div class="output">
      <div class="sticky">
        ${tabList(screen)}
        <div id="panel" role="tabpanel" aria-labelledby="tab-${tab}">
          ${keyed(tab, html`${PANELS[tab](screen, schema)}`)}
        </div>
        ${exportOutcome(screen)}
      </div>
    </div>
  `;
}
