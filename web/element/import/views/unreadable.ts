// A file that cannot be read as it is: the question of its encoding, or the error and its fixes.
import { html, nothing, type TemplateResult } from 'lit';
import type { Code } from 'typepivot';
import type { Problem } from '../../problem.js';
import { notice } from '../../views/notices.js';
import type { ImportScreen } from '../screen.js';
import { appliedFixes, encodingParts, fixButtons, fixesFor, type OfferedFix } from './notes.js';
import { heading } from './parts.js';

/** The library's hints for these are for programmers. */
const HINTS: Partial<Record<Code, 'fixTheLine' | 'chooseOther'>> = {
  ragged_row: 'fixTheLine',
  unclosed_quote: 'fixTheLine',
  text_after_quote: 'fixTheLine',
  empty_file: 'chooseOther',
  no_columns: 'chooseOther',
};

/** None for an encoding that reads the file like an earlier one. */
function sampleButton(
  { session, say }: ImportScreen,
  { cure, apply }: OfferedFix,
): TemplateResult[] {
  const { name, line } = encodingParts(cure.label);
  const sample = session.samples ? session.samples.get(cure.infer?.encoding ?? '') : line;
  if (sample === undefined) return [];
  const button = html`
    <button class="answer" @click=${apply}>
      <span><b><bdi>${sample}</bdi></b> <small>${name}</small></span>
      <span class="pick">${say.readsRight}</span>
    </button>
  `;
  return [button];
}

export function unreadableView(screen: ImportScreen, problem: Problem): TemplateResult {
  const { say, words } = screen;
  const fixes = fixesFor(screen, problem);
  if (problem.code === 'invalid_encoding' && fixes.length > 1) {
    const buttons = fixes.flatMap((fix) => sampleButton(screen, fix));
    return html`
      ${heading({ title: say.whichText(buttons.length), hint: say.whichTextHint })}
      <div class="samples">
        <div class="answers">${buttons}</div>
        <p>${say.noTextReads}</p>
      </div>
      ${appliedFixes(screen)}
    `;
  }
  const rematch = html`<button @click=${() => screen.goTo('match')}>${say.changeMatches}</button>`;
  const controls = [
    fixButtons(screen, problem),
    problem.column && screen.session.matches ? rematch : nothing,
  ];
  const ownHint = HINTS[problem.code];
  const hint = ownHint ? say[ownHint] : problem.hint;
  return html`
    ${heading({ title: say.unreadable })}
    ${notice('error', words.diagnostic({ ...problem, hint }), { controls })}
    ${appliedFixes(screen)}
  `;
}
