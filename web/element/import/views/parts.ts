// The pieces that the steps share.
import { html, nothing, type TemplateResult } from 'lit';
import { actionButton, icon } from '../../views/controls.js';
import { notice } from '../../views/notices.js';
import type { ImportScreen } from '../screen.js';

export interface Heading {
  title: string;
  hint?: string;
  tone?: 'done' | 'warning' | 'error';
}

export function heading({ title, hint, tone }: Heading, controls?: unknown): TemplateResult {
  return html`
    <div class="heading">
      ${tone && html`<span class="mark ${tone}">${icon(tone)}</span>`}
      <div class="words">
        <h2 tabindex="-1">${title}</h2>
        ${hint && html`<p>${hint}</p>`}
      </div>
      ${controls}
    </div>
  `;
}

/** The step's main button. While it cannot be used it can still be reached, and `reason` says why. */
export function footer(
  reason: string,
  label: string,
  act: (() => void) | undefined,
): TemplateResult {
  return html`
    <div class="footer">
      <p>${reason}</p>
      ${actionButton(label, act, { look: 'primary' })}
    </div>
  `;
}

export function downloadButton(screen: ImportScreen): TemplateResult {
  const { say, download, session } = screen;
  const content = html`${icon('download')} ${download ? say.preparing : say.download}`;
  return actionButton(content, !download && !session.work && (() => screen.downloadProblems()));
}

export function failureView({ failure, words }: ImportScreen): unknown {
  if (!failure) return nothing;
  return notice('error', { message: failure.title, hint: words.diagnostic(failure.cause).message });
}
