// What is shown once the rows have been handed over.
import { html, nothing, type TemplateResult } from 'lit';
import { icon } from '../../views/controls.js';
import type { ImportScreen } from '../screen.js';
import { downloadButton, failureView } from './parts.js';

export function doneText({ say, session, handover, receipt }: ImportScreen): string {
  const rows = session.checked?.good ?? 0;
  return handover === 'imported' ? (receipt ?? say.imported(rows)) : say.confirmed(rows);
}

export function doneView(screen: ImportScreen): TemplateResult {
  const { say, session, host } = screen;
  const skipped = session.checked?.bad ?? 0;
  return html`
    <div class="finished">
      <span class="mark done">${icon('done')}</span>
      <h2 tabindex="-1">${doneText(screen)}</h2>
      <p><bdi>${screen.fileName}</bdi></p>
      ${skipped > 0 ? html`<p>${say.skipped(skipped)}</p>` : nothing}
      <div class="actions">
        ${skipped > 0 ? downloadButton(screen) : nothing}
        ${
          screen.handover === 'imported'
            ? html`<button @click=${() => host.element.clear()}>${say.startAgain}</button>`
            : html`<button @click=${() => screen.resume()}>${say.back}</button>`
        }
      </div>
    </div>
    ${failureView(screen)}
  `;
}
