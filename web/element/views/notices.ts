// One error or warning, with its cures as controls.
import { html, nothing, type TemplateResult } from 'lit';
import type { Diagnostic, Profile } from 'typepivot';
import type { Screen } from '../screen.js';
import type { Words } from '../strings/words.js';
import { icon } from './controls.js';

export function notice(
  kind: 'error' | 'warning' | 'note',
  { message, hint }: Pick<Diagnostic, 'message' | 'hint'>,
  { details, controls }: { details?: unknown; controls?: unknown } = {},
): TemplateResult {
  return html`
    <div class="notice ${kind}" role=${kind === 'error' ? 'alert' : nothing}>
      ${icon(kind)}
      <div class="words">
        <p>${message}</p>
        ${hint && html`<p class="hint">${hint}</p>`} ${details}
      </div>
      <div class="cures">${controls}</div>
    </div>
  `;
}

/** The first lines that break the type of the column or member at `path`. */
export function misfitLines(
  words: Words,
  path: string,
  profile: Profile | undefined,
  { showsPath = false } = {},
): unknown {
  if (!profile?.misfits || !profile.firstMisfits?.length) return nothing;
  const text = words.review;
  const unlisted = profile.misfits - profile.firstMisfits.length;
  return html`
    <ul class="misfits" aria-label=${text.linesThatBreak(path)}>
      ${showsPath ? html`<li><b>${path}</b></li>` : nothing}
      ${profile.firstMisfits.map(
        ({ line, value }) =>
          html`<li>${text.lineNumber(line)} <code>${value || words.common.emptyCell}</code></li>`,
      )}
      ${unlisted > 0 ? html`<li>${text.andMore(unlisted)}</li>` : nothing}
    </ul>
  `;
}

export function cureButtons(screen: Screen, diagnostic: Diagnostic): TemplateResult[] {
  const { cures = [] } = screen.words.diagnostic(diagnostic);
  return cures.map(
    (cure) => html`<button @click=${() => screen.apply(cure)}>${cure.label}</button>`,
  );
}

/** A diagnostic, with a button for each of its cures. */
export function curableNotice(
  screen: Screen,
  kind: 'error' | 'warning',
  diagnostic: Diagnostic,
): TemplateResult {
  const controls = cureButtons(screen, diagnostic);
  return notice(kind, screen.words.diagnostic(diagnostic), { controls });
}

/** What a panel shows until it has something better. */
export function waiting({ review, words }: Screen): TemplateResult {
  const { waitsForCure, working } = words.review;
  return html`<p class="empty">${review.error && !review.busy ? waitsForCure : working}</p>`;
}
