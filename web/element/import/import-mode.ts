// The screen for an application's customers, as a mode of the element.
import type { TemplateResult } from 'lit';
import type { Schema } from 'typepivot';
import type { Host, Mode } from '../mode.js';
import { ImportScreen } from './screen.js';
import { Session, type Setting } from './session.js';
import endStyles from './styles/ends.css';
import matchStyles from './styles/match.css';
import questionStyles from './styles/questions.css';
import stepStyles from './styles/steps.css';
import { importView, statusText } from './views/frame.js';

export const importStyles = [stepStyles, endStyles, matchStyles, questionStyles];

function settingOf({ element }: Host, into: Schema): Setting {
  const { labels, options, dialect, definitions } = element;
  return { into: element.into ?? into, labels, options, dialect, definitions };
}

export class ImportMode implements Mode {
  readonly #screen: ImportScreen;

  constructor(
    file: Blob,
    private readonly into: Schema,
    private readonly host: Host,
  ) {
    this.#screen = new ImportScreen(new Session(file, settingOf(host, into), host), host, () =>
      this.configure(),
    );
  }

  get busy(): boolean {
    return this.#screen.session.work !== undefined;
  }

  get status(): string {
    return statusText(this.#screen);
  }

  configure(): void {
    // While the rows are handed over, the screen must go on showing what was confirmed.
    if (!this.#screen.handover) this.#screen.session.configure(settingOf(this.host, this.into));
  }

  suspend(): void {
    this.#screen.session.suspend();
    this.#screen.download?.abort();
  }

  /** A file that is dropped while rows are being sent would hide how that ends. */
  async takes(): Promise<boolean> {
    return this.#screen.handover === 'sending';
  }

  view(): TemplateResult {
    return importView(this.#screen);
  }
}
