// All that the import views draw from, and what their buttons do apart from changing the session.
import type { Diagnostic } from 'typepivot';
import type { Confirmation } from '../api.js';
import type { Host } from '../mode.js';
import { toProblem } from '../problem.js';
import { saveFile } from '../save-file.js';
import type { ImportStrings, Words } from '../strings/words.js';
import { type Explanations, explanationsOf } from './explanations.js';
import type { Session } from './session.js';

export class ImportScreen {
  /** Where the confirmed rows are. They are only `confirmed` if the page gave no promise. */
  handover?: 'confirmed' | 'sending' | 'imported';
  /** What the page's promise gave. */
  receipt?: string;
  /** Why the import or the download failed. */
  failure?: { title: string; cause: Diagnostic };
  /** Set while the rows with problems are being gathered. */
  download?: AbortController;
  showsFirstRows = false;
  /** The column whose list of sources is in use. */
  activeSource?: string;

  constructor(
    readonly session: Session,
    readonly host: Host,
    /** Takes up what the page has changed while the rows were handed over. */
    private readonly onResume: () => void,
  ) {}

  get words(): Words {
    return this.host.words;
  }

  get say(): ImportStrings {
    return this.host.words.import;
  }

  get fileName(): string {
    const { file } = this.session;
    return file instanceof File ? file.name : this.say.pastedRows;
  }

  get explanations(): Explanations {
    return explanationsOf(this.say, this.session.fields, this.session.schema?.columns ?? []);
  }

  labelOf(column: string): string {
    return this.session.fields.find(({ name }) => name === column)?.label ?? column;
  }

  /** The library calls a column with no name `column_3`. */
  headerText(header: string): string {
    const [, position] = /^column_(\d+)$/.exec(header) ?? [];
    return position ? this.say.numberedColumn(Number(position)) : header;
  }

  show(
    change: Partial<Pick<ImportScreen, 'handover' | 'failure' | 'showsFirstRows' | 'activeSource'>>,
  ): void {
    Object.assign(this, change);
    this.host.redraw();
  }

  goTo(step: 'match' | 'check'): void {
    this.session.step = step;
    this.show({ failure: undefined });
    // The button may have been at the foot of a long list.
    const { element } = this.host;
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  async confirm(): Promise<void> {
    const { file, choices, checked } = this.session;
    if (!choices || !checked || this.handover) return;
    const promises: PromiseLike<unknown>[] = [];
    const detail: Confirmation = {
      file,
      choices,
      rows: checked.good,
      skipped: checked.bad,
      waitUntil: (promise) => void promises.push(promise),
    };
    this.host.element.dispatchEvent(new CustomEvent('confirm', { detail, bubbles: true }));
    this.show({ handover: promises.length > 0 ? 'sending' : 'confirmed', failure: undefined });
    if (promises.length === 0) return;
    try {
      this.receipt = (await Promise.all(promises)).find((given) => typeof given === 'string');
      this.show({ handover: 'imported' });
    } catch (thrown) {
      this.resume(toProblem(thrown));
    }
  }

  /** Goes back from the handover to the rows. */
  resume(cause?: Diagnostic): void {
    this.show({ handover: undefined, failure: cause && { title: this.say.failed, cause } });
    this.onResume();
  }

  async downloadProblems(): Promise<void> {
    const { say, explanations, host } = this;
    const { file, checked } = this.session;
    if (!checked || this.download) return;
    this.download = new AbortController();
    const { signal } = this.download;
    this.show({ failure: undefined });
    try {
      const headers = { line: say.lineHeader, problem: say.problemHeader };
      const input = { file, plan: checked.plan, explanations, headers };
      const { content, extension } = await host.worker.call('problemFile', input, { signal });
      saveFile(`${say.problemFile(this.fileName.replace(/\.\w+$/, ''))}.${extension}`, content);
    } catch (thrown) {
      if (!signal.aborted) this.failure = { title: say.downloadFailed, cause: toProblem(thrown) };
    }
    this.download = undefined;
    host.redraw();
  }
}
