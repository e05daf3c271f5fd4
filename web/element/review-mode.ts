// The review screen, as a mode of the element.
import { html, type TemplateResult } from 'lit';
import type { Host, Mode } from './mode.js';
import { Review } from './review.js';
import { Screen } from './screen.js';
import columnStyles from './styles/columns.css';
import editorStyles from './styles/editor.css';
import gridStyles from './styles/grid.css';
import outputStyles from './styles/output.css';
import { columnsView } from './views/columns.js';
import { excerptView } from './views/excerpt.js';
import { headerView, statusText } from './views/header.js';
import { intakeView } from './views/intake.js';
import { noticesView } from './views/notices.js';
import { optionsView } from './views/options.js';
import { outputView } from './views/output.js';

export const reviewStyles = [columnStyles, editorStyles, gridStyles, outputStyles];

/** What is shown until there is a file. */
export const reviewIntake = ({ element }: Host): TemplateResult =>
  intakeView((data) => element.open(data));

export class ReviewMode implements Mode {
  readonly #screen: Screen;

  constructor(
    file: Blob,
    private readonly host: Host,
  ) {
    const review = new Review(file, host.worker, {
      onUpdate: host.redraw,
      onSettled: (result) => {
        this.#screen.exports.reset();
        host.settle(result);
      },
    });
    this.#screen = new Screen(review, host);
  }

  get busy(): boolean {
    return this.#screen.review.busy;
  }

  get status(): string {
    return statusText(this.#screen.review);
  }

  configure(): void {
    const { dialect, options, definitions } = this.host.element;
    this.#screen.review.configure({ dialect, options, definitions });
  }

  suspend(): void {
    this.#screen.review.suspend();
    this.#screen.exports.reset();
  }

  view(): TemplateResult {
    const screen = this.#screen;
    const { schema, busy } = screen.review;
    return html`
      ${headerView(screen, this.host.element)} ${optionsView(screen)} ${noticesView(screen)}
      <div class="panes" aria-busy=${busy}>
        ${schema ? [columnsView(screen, schema), outputView(screen, schema)] : excerptView(screen.review)}
      </div>
    `;
  }
}
