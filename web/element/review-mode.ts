// The review screen, as a mode of the element.
import { html, type TemplateResult } from 'lit';
import type { ReviewOptions } from './api.js';
import type { Host, Mode } from './mode.js';
import { type Listener, Review } from './review.js';
import { Screen } from './screen.js';
import columnStyles from './styles/columns.css';
import editorStyles from './styles/editor.css';
import gridStyles from './styles/grid.css';
import outputStyles from './styles/output.css';
import { errorExcerpt } from './views/excerpt.js';
import { headerView, statusText } from './views/header.js';
import { intakeView } from './views/intake.js';
import { optionsView } from './views/options.js';
import { outputView } from './views/output.js';
import { paneView } from './views/pane.js';
import { problemsView } from './views/problems.js';

export const reviewStyles = [columnStyles, editorStyles, gridStyles, outputStyles];

/** What is shown until there is a file. */
export const reviewIntake = ({ element, words }: Host): TemplateResult =>
  intakeView(words, (data) => element.open(data));

/** The corrections that a file starts with, because it was chosen in place of an unreadable one. */
const keptChoices = new WeakMap<Blob, ReviewOptions>();

const NEVER_DATA = /\.(ya?ml|plan\.json)$/i;
const MAYBE_DATA = /\.json$/i;

export class ReviewMode implements Mode {
  readonly #screen: Screen;

  constructor(file: Blob, host: Host) {
    const listener: Listener = {
      onUpdate: host.redraw,
      onSettled: (result) => {
        this.#screen.exports.reset();
        host.settle(result);
      },
    };
    const review = new Review(file, host.worker, listener, keptChoices.get(file));
    keptChoices.delete(file);
    this.#screen = new Screen(review, host, (again) => {
      keptChoices.set(again, review.choices);
      host.element.open(again);
    });
  }

  get busy(): boolean {
    return this.#screen.review.busy;
  }

  get status(): string {
    return statusText(this.#screen);
  }

  configure(): void {
    this.#screen.configure();
  }

  suspend(): void {
    this.#screen.review.suspend();
    this.#screen.lookups.pause();
    this.#screen.exports.reset();
  }

  /** A plan, a contract or a schema is compared with, and the review goes on. */
  async takes(dropped: File): Promise<boolean> {
    if (!this.#screen.review.schema) return false;
    if (NEVER_DATA.test(dropped.name)) return this.#screen.compareWith(dropped);
    return MAYBE_DATA.test(dropped.name) && this.#screen.compareWith(dropped, { ifTable: true });
  }

  view(): TemplateResult {
    const screen = this.#screen;
    const { schema, busy } = screen.review;
    return html`
      ${headerView(screen)} ${optionsView(screen)} ${problemsView(screen)}
      <div class="panes" aria-busy=${busy}>
        ${schema ? [paneView(screen, schema), outputView(screen, schema)] : errorExcerpt(screen)}
      </div>
    `;
  }
}
