import { html, LitElement, type PropertyValues, type TemplateResult, unsafeCSS } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { keyed } from 'lit/directives/keyed.js';
import type { DialectDefinition, DialectName, Schema } from 'typepivot';
import type { ReviewOptions, ReviewResult, TypePivotElement } from './api.js';
import { ImportMode, importStyles } from './import/import-mode.js';
import { importIntake } from './import/views/intake.js';
import type { Host, Mode } from './mode.js';
import { ReviewMode, reviewIntake, reviewStyles } from './review-mode.js';
import { type Strings, Words } from './strings/words.js';
import controlStyles from './styles/controls.css';
import layoutStyles from './styles/layout.css';
import themeStyles from './styles/theme.css';
import { WorkerClient } from './worker/client.js';

const NO_RESULT: ReviewResult = { file: null, schema: null, plan: null, error: null };

const unlessEmpty = (value: string | null) => value || undefined;

export class TypePivot extends LitElement implements Omit<TypePivotElement, 'addEventListener'> {
  static override styles = [
    themeStyles,
    controlStyles,
    layoutStyles,
    ...reviewStyles,
    ...importStyles,
  ].map(unsafeCSS);

  static override properties = {
    dialect: { reflect: true, converter: unlessEmpty },
    locale: { converter: unlessEmpty },
    into: { attribute: false },
    labels: { attribute: false },
    options: { attribute: false },
    definitions: { attribute: false },
    strings: { attribute: false },
  };

  /** So that a form around the element is not sent while its result is out of date. */
  static formAssociated = true;

  declare into: Schema | undefined;
  declare labels: Record<string, string> | undefined;
  declare dialect: DialectName | undefined;
  declare locale: string | undefined;
  declare options: ReviewOptions | undefined;
  declare definitions: DialectDefinition[] | undefined;
  declare strings: Strings | undefined;

  readonly #internals = this.attachInternals();
  readonly #host = {
    element: this as TypePivotElement,
    worker: new WorkerClient(),
    words: new Words(undefined),
    redraw: () => this.#redraw(),
    settle: (result: ReviewResult) => this.#announce('change', result),
  } satisfies Host;
  #file: Blob | null = null;
  #mode?: Mode;
  #result = NO_RESULT;
  /** The last event was `start`. */
  #started = false;
  #dragging = false;

  get result(): ReviewResult {
    return this.#result;
  }

  get busy(): boolean {
    return this.#mode?.busy ?? false;
  }

  open(data: Blob | string): void {
    this.#mode?.suspend();
    this.#file = typeof data === 'string' ? new Blob([data]) : data;
    this.#started = false;
    this.#mode = this.into
      ? new ImportMode(this.#file, this.into, this.#host)
      : new ReviewMode(this.#file, this.#host);
    this.#mode.configure();
  }

  clear(): void {
    this.#mode?.suspend();
    this.#mode = undefined;
    this.#file = null;
    if (this.#result !== NO_RESULT) this.#announce('change', NO_RESULT);
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#chooseWords();
    this.#mode?.configure();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#mode?.suspend();
    this.#host.worker.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('locale') || changed.has('strings')) this.#chooseWords();
    const isInOtherMode = this.#mode instanceof ImportMode !== Boolean(this.into);
    if (this.#file && isInOtherMode) this.open(this.#file);
    else if (changed.size > 0) this.#mode?.configure();
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    // A cure or a Cancel button goes away once used, and the keyboard must not lose its place.
    if (focused && !focused.isConnected) {
      this.renderRoot.querySelector('h2')?.focus({ preventScroll: true });
    }
  }

  protected override render(): TemplateResult {
    const mode = this.#mode;
    const intake = () =>
      this.into ? importIntake(this.#host, this.into) : reviewIntake(this.#host);
    return html`
      <div
        class=${classMap({ frame: true, importing: Boolean(this.into), dragging: this.#dragging })}
        tabindex="-1"
        data-drop=${this.#host.words.common.dropHere}
        @dragover=${this.#onDragOver}
        @dragleave=${() => this.#setDragging(false)}
        @drop=${this.#onDrop}
        @paste=${this.#onPaste}
      >
        ${mode ? keyed(mode, mode.view()) : intake()}
        <p class="unseen" role="status">${mode?.status}</p>
      </div>
    `;
  }

  #chooseWords(): void {
    const locale = this.locale ?? this.closest('[lang]')?.getAttribute('lang') ?? undefined;
    this.#host.words = new Words(locale, this.strings ?? {});
    this.requestUpdate();
  }

  #redraw(): void {
    if (this.busy && !this.#started) this.#announce('start', { ...NO_RESULT, file: this.#file });
    this.requestUpdate();
  }

  #announce(event: 'start' | 'change', result: ReviewResult): void {
    this.#result = result;
    this.#started = event === 'start';
    const frame = this.shadowRoot?.querySelector<HTMLElement>('.frame') ?? undefined;
    const { stillWorking } = this.#host.words.common;
    this.#internals.setValidity({ customError: this.#started }, stillWorking, frame);
    this.dispatchEvent(new CustomEvent(event, { detail: result, bubbles: true }));
  }

  #setDragging(dragging: boolean): void {
    this.#dragging = dragging;
    this.requestUpdate();
  }

  #onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.#setDragging(true);
  }

  async #onDrop(event: DragEvent): Promise<void> {
    this.#setDragging(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!(await this.#mode?.takes?.(file))) this.open(file);
  }

  #onPaste(event: ClipboardEvent): void {
    // During a review, a stray paste would throw away the corrections.
    if (this.#mode) return;
    // Spreadsheets put a picture of the cells beside their text.
    const data = event.clipboardData?.getData('text/plain') || event.clipboardData?.files[0];
    if (!data) return;
    event.preventDefault();
    this.open(data);
  }
}
