// The form controls and icons that the views share.
import { html, noChange, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import type { Words } from '../strings/words.js';

const ICONS = {
  file: 'M9 1.75H4.5a1 1 0 0 0-1 1v10.5a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.25L9 1.75v3.5h3.5M6 8.5h4M6 11h4',
  lock: 'M4 7h8v6.5H4zM5.75 7V4.75a2.25 2.25 0 0 1 4.5 0V7',
  warning: 'M8 2.25 14.25 13.25H1.75zM8 6.5v3M8 11.3v.1',
  error: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5zM8 4.75v4M8 11v.1',
  note: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5zM8 7.5v3.5M8 5v.1',
  done: 'm3.25 8.5 3.25 3.25 6.25-7',
  chevron: 'm4.5 6.25 3.5 3.5 3.5-3.5',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7',
  close: 'm4 4 8 8M12 4l-8 8',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  download: 'M8 2.5v8M4.75 7.5 8 10.75l3.25-3.25M3 13.5h10',
};

export function icon(name: keyof typeof ICONS): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

export type Choice<Value> = readonly [value: Value, label: string];

export const plainChoices = <Value extends string>(values: readonly Value[]): Choice<Value>[] =>
  values.map((value) => [value, value]);

/** A closed select changes at each key, so its choice waits for Enter, for leaving, or this long. */
const BROWSING_PAUSE_MS = 700;
/** The select in which keys are being pressed, and the choice that it has not reported yet. */
let browsing: { label: string; timer?: number; choose?(): void } | undefined;

function endBrowsing(): void {
  const { timer, choose } = browsing ?? {};
  browsing = undefined;
  clearTimeout(timer);
  choose?.();
}

/** A current value that is not among the choices is added to them. */
export function select<Value>(
  label: string,
  choices: readonly Choice<Value>[],
  current: Value,
  onChoose: (value: Value) => void,
): TemplateResult {
  const known = choices.some(([value]) => value === current);
  const all: readonly Choice<Value>[] = known ? choices : [[current, String(current)], ...choices];
  const onKey = ({ key }: KeyboardEvent): void => {
    if (key === 'Enter') {
      endBrowsing();
      return;
    }
    clearTimeout(browsing?.timer);
    browsing = { ...browsing, label, timer: window.setTimeout(endBrowsing, BROWSING_PAUSE_MS) };
  };
  const onChange = ({ target }: Event): void => {
    const chosen = all[(target as HTMLSelectElement).selectedIndex];
    if (!chosen) return;
    if (browsing?.label !== label) onChoose(chosen[0]);
    else browsing.choose = chosen[0] === current ? undefined : () => onChoose(chosen[0]);
  };
  const isBrowsed = browsing?.label === label && browsing.choose;
  return html`
    <select aria-label=${label} @keydown=${onKey} @change=${onChange} @blur=${endBrowsing}>
      ${all.map(
        ([value, text]) =>
          html`<option .selected=${isBrowsed ? noChange : live(value === current)}>${text}</option>`,
      )}
    </select>
  `;
}

export function field(label: string, control: TemplateResult): TemplateResult {
  return html`<label class="field"><span>${label}</span>${control}</label>`;
}

export const selectField: typeof select = (label, ...rest) => field(label, select(label, ...rest));

/** Reports on Enter or on leaving the field. An empty field gives undefined. */
export function textField(
  label: string,
  value: string | undefined,
  onEnter: (value: string | undefined) => void,
  { placeholder, list }: { placeholder?: string; list?: string } = {},
): TemplateResult {
  const enter = ({ target }: Event): void =>
    onEnter((target as HTMLInputElement).value.trim() || undefined);
  return field(
    label,
    html`<input
      type="text"
      autocomplete="off"
      spellcheck="false"
      placeholder=${ifDefined(placeholder)}
      list=${ifDefined(list)}
      .value=${value ?? ''}
      @change=${enter}
    />`,
  );
}

export function numberField(
  label: string,
  value: number | undefined,
  onEnter: (value: number | undefined) => void,
): TemplateResult {
  const enter = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.reportValidity()) onEnter(input.value === '' ? undefined : input.valueAsNumber);
  };
  const text = String(value ?? '');
  return field(label, html`<input type="number" min="0" .value=${text} @change=${enter} />`);
}

export function checkbox(
  label: string,
  checked: boolean,
  onToggle: (checked: boolean) => void,
): TemplateResult {
  const toggle = ({ target }: Event): void => onToggle((target as HTMLInputElement).checked);
  return html`
    <label class="check"><input type="checkbox" .checked=${checked} @change=${toggle} />${label}</label>
  `;
}

/** A real file input that looks like a button. */
export function filePicker(
  label: string,
  onPick: (file: File) => void,
  look: 'primary' | 'plain' = 'plain',
): TemplateResult {
  const pick = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    // Without this, choosing the same file again would not be a change.
    input.value = '';
    if (file) onPick(file);
  };
  return html`<label class="button ${look}">${label}<input type="file" @change=${pick} /></label>`;
}

export function progressBar(
  words: Words,
  label: string,
  done: number,
  total: number,
  onCancel: () => void,
): TemplateResult {
  return html`
    <div class="progress">
      <progress aria-label=${label} max=${total} value=${done}></progress>
      <button @click=${onCancel}>${words.common.cancel}</button>
    </div>
  `;
}

/**
 * A button that keeps its place and the focus while it cannot be used, which is when it has no
 * action. The second click of a double click does nothing.
 */
export function actionButton(
  content: unknown,
  action: (() => unknown) | undefined | false,
  { look, label }: { look?: 'primary' | 'quiet'; label?: string } = {},
): TemplateResult {
  const press = ({ detail }: MouseEvent): unknown => action && detail < 2 && action();
  return html`
    <button class=${look ?? ''} aria-label=${ifDefined(label)} aria-disabled=${!action} @click=${press}>
      ${content}
    </button>
  `;
}

/** Previous and Next, for `total` things in pages of `size`. */
export function pager(
  { common }: Words,
  { page, size, total }: { page: number; size: number; total: number },
  onTurn: (page: number) => void,
): TemplateResult {
  const end = Math.min((page + 1) * size, total);
  const turn = (label: string, to: number, possible: boolean): TemplateResult => html`
    <button aria-disabled=${!possible} @click=${() => possible && onTurn(to)}>${label}</button>
  `;
  return html`
    <div class="pager">
      <span aria-live="polite">${common.pageRange(page * size + 1, end, total)}</span>
      ${turn(common.previous, page - 1, page > 0)} ${turn(common.next, page + 1, end < total)}
    </div>
  `;
}
