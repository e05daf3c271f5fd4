// Taking results away: to the clipboard, or as a download.
import type { Plan } from 'typepivot';
import type { Host } from './mode.js';
import { type Problem, toProblem } from './problem.js';
import type { Review } from './review.js';
import { saveFile } from './save-file.js';
import type { ReadyRows } from './worker/converting.js';
import type { Update } from './worker/protocol.js';

export class Exports {
  /** What the last export did. */
  message = '';
  problem?: Problem;
  /** Set while rows are being converted. */
  conversion?: { bytes: number; controller: AbortController };
  /** The rows that the last conversion set aside. */
  setAside?: Blob;

  constructor(
    private readonly review: Review,
    private readonly host: Host,
  ) {}

  /** Forgets the last export, which was of an earlier result. */
  reset(): void {
    this.conversion?.controller.abort();
    this.setAside = undefined;
    this.#tell('');
  }

  /** `copied` is what to say once it is done. */
  async copy(text: string | Blob, copied: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === 'string' ? text : await text.text());
      this.#tell(copied);
    } catch {
      this.#tell(this.host.words.review.copyRefused);
    }
  }

  /** The file is named after the table. */
  download(extension: string, content: string | Blob): void {
    this.#save(`${this.review.tableName}.${extension}`, content);
  }

  #save(fileName: string, content: string | Blob): void {
    saveFile(fileName, content);
    this.#tell(this.host.words.review.downloaded(fileName));
  }

  async convertRows(plan: Plan, { options }: ReadyRows, to: 'clipboard' | 'file'): Promise<void> {
    const conversion = { bytes: 0, controller: new AbortController() };
    const { signal } = conversion.controller;
    const report = ({ progress }: Update): void => {
      conversion.bytes = progress?.bytes ?? 0;
      this.host.redraw();
    };
    const { file, worker } = this.review;
    const text = this.host.words.review;
    this.reset();
    this.conversion = conversion;
    try {
      const result = await worker.call('convert', { file, plan, options }, { signal, report });
      if (to === 'file') this.#save(plan.load[options.format].file, result.rows);
      else await this.copy(result.rows, text.copiedRows);
      if (result.setAsideCount > 0) {
        this.setAside = result.setAside;
        this.message += ` ${text.rowsWereSetAside(result.setAsideCount)}`;
      }
    } catch (thrown) {
      if (!signal.aborted) this.problem = toProblem(thrown);
    }
    if (this.conversion === conversion) this.conversion = undefined;
    this.host.redraw();
  }

  #tell(message: string): void {
    this.message = message;
    this.problem = undefined;
    this.host.redraw();
  }
}
