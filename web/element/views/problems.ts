// All that is wrong or in doubt, above the columns.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Diagnostic } from 'typepivot';
import { hasOption } from '../choices.js';
import { isPlan } from '../existing.js';
import { partsByPath } from '../members.js';
import { warningsOf } from '../outcome.js';
import type { Screen } from '../screen.js';
import { filePicker } from './controls.js';
import { excerptView } from './excerpt.js';
import { cureButtons, misfitLines, notice } from './notices.js';
import { showBrokenRows } from './pane.js';

/** A wide file can have thousands of warnings of one kind. Each is also shown at its column. */
const MAX_LISTED = 20;
/** The error stays in view, so it must be short. */
const MAX_BROKEN_COLUMNS = 2;
const MAX_SKIPPED_LINES = 8;

/** The options that are typed in. The string of each name is its field's label. */
const TYPED_OPTIONS = [
  'bits',
  'precision',
  'scale',
  'maxLength',
  'fractionalDigits',
  'timezone',
  'skipRows',
  'skipFooter',
  'recordPath',
  'twoDigitYearStart',
  'assumeOffset',
  'table',
] as const;

/** The library names a bad value by its option's path, and the user knows it by its field. */
function inUsersWords({ review, words }: Screen, error: Diagnostic): Diagnostic {
  const { option = [], message } = error;
  const key = TYPED_OPTIONS.find((name) => name === option.at(-1));
  const pathEnd = message.lastIndexOf(`.${key} `);
  if (!key || pathEnd < 0 || !hasOption(review.choices, option)) return error;
  const rule = message.slice(pathEnd + key.length + 2);
  return { ...error, message: words.review.badValue(words.review[key], rule, option.at(-2)) };
}

/** The columns that values break, with the first lines of each. */
function conflictDetails({ review, words }: Screen): unknown {
  const parts = [...partsByPath(review.schema?.columns ?? [])];
  const isNamed = (path: string): number => Number(path === review.conflict?.column);
  const broken = parts
    .filter(([, { profile }]) => profile?.misfits)
    .sort(([one], [other]) => isNamed(other) - isNamed(one));
  const unlisted = broken.length - MAX_BROKEN_COLUMNS;
  return html`
    ${broken.slice(0, MAX_BROKEN_COLUMNS).map(
      ([path, { profile }]) => html`
        <div class="broken-column">
          <p class="hint">${words.review.cannotBeStored(profile?.misfits ?? 0, path)}</p>
          ${misfitLines(words, path, profile)}
        </div>
      `,
    )}
    ${unlisted > 0 ? html`<p class="hint">${words.review.moreBrokenColumns(unlisted)}</p>` : nothing}
  `;
}

function otherDialectNotice({ host, words }: Screen, dialect: string): TemplateResult {
  const switchBack = (): void => {
    host.element.dialect = dialect;
  };
  const controls = html`<button @click=${switchBack}>${words.review.switchTo(dialect)}</button>`;
  return notice('error', { message: words.review.planIsFor(dialect) }, { controls });
}

function errorNotice(screen: Screen, error: Diagnostic): TemplateResult {
  const { review, words } = screen;
  const { existing } = review.options;
  const text = words.review;
  const shown = words.diagnostic(inUsersWords(screen, error));
  if (error.code === 'unreadable_file') {
    return notice('error', shown, { controls: filePicker(text.chooseAgain, screen.reopen) });
  }
  if (error.option?.join('.') === 'existing.dialect' && isPlan(existing)) {
    return otherDialectNotice(screen, existing.dialect);
  }
  const undo = html`<button class="quiet" @click=${() => review.undo()}>${text.undoLastChange}</button>`;
  const controls = [
    cureButtons(screen, error),
    showBrokenRows(screen),
    review.canUndo ? undo : nothing,
  ];
  if (error !== review.conflict) return notice('error', shown, { controls });
  return notice(
    'error',
    { message: shown.message },
    { details: conflictDetails(screen), controls },
  );
}

/** One notice for all the warnings with one code, in which each keeps its own cures. */
function warningNotice(screen: Screen, [first, ...others]: Diagnostic[]): unknown {
  if (!first) return nothing;
  const { words } = screen;
  const listed = (warning: Diagnostic) => html`
    <li>
      ${words.diagnostic(warning).message} <div class="cures">${cureButtons(screen, warning)}</div>
    </li>
  `;
  const details = html`
    <details>
      <summary>${words.review.moreLikeThis(others.length)}</summary>
      <ul>
        ${others.slice(0, MAX_LISTED).map(listed)}
        ${others.length > MAX_LISTED ? html`<li>${words.review.restAtTheirColumns}</li>` : nothing}
      </ul>
    </details>
  `;
  const cures = cureButtons(screen, first);
  const needsLook = cures.length > 0 || first.column !== undefined;
  return notice(needsLook ? 'warning' : 'note', words.diagnostic(first), {
    details: others.length > 0 ? details : nothing,
    controls: [cures, first.code === 'misfit_values' ? showBrokenRows(screen) : nothing],
  });
}

function warningNotices(screen: Screen): unknown[] {
  const { review } = screen;
  // The first answer's warnings may not hold for the whole file, and a conflict's come from a
  // policy that the user has not chosen.
  if (review.error || (review.isScanning && !review.schema?.complete)) return [];
  const byCode = Map.groupBy(warningsOf(review), ({ code }) => code);
  // `stoppedNotice` says this.
  if (review.cancelled) byCode.delete('incomplete_scan');
  return [...byCode.values()].map((warnings) => warningNotice(screen, warnings));
}

function stoppedNotice({ review, words }: Screen): unknown {
  const { schema, tookBack, cancelled } = review;
  const text = words.review;
  if (!cancelled) return tookBack ? notice('note', { message: text.tookBack }) : nothing;
  const unchecked = schema?.complete ? text.stoppedUnchecked : text.stoppedWithNothing;
  const message = schema && !schema.complete ? text.stoppedEarly(schema.rows) : unchecked;
  const controls = html`<button @click=${() => review.scan()}>${text.readEveryRow}</button>`;
  return notice('warning', { message }, { controls });
}

/** The library reports the last rows that it leaves out by itself, but not those it was told to. */
function skippedRowsNotice(screen: Screen): unknown {
  const { review, words } = screen;
  const { file, options, complete } = review.schema ?? {};
  const text = words.review;
  if (!options?.skipFooter || !complete || !file?.firstDataLine || review.error) return nothing;
  const from = file.firstDataLine + (file.dataLines ?? 0);
  const lines = { from, to: from + MAX_SKIPPED_LINES - 1, encoding: file.encoding };
  const details = excerptView(screen, 'skipped', { label: text.linesLeftOut, ...lines });
  const keep = (): void => review.choose({ skipFooter: undefined });
  const controls = html`<button @click=${keep}>${text.keepLastRows}</button>`;
  const message = text.lastRowsLeftOut(options.skipFooter);
  return notice('note', { message }, { details, controls });
}

export function problemsView(screen: Screen): TemplateResult {
  const { review, words, view } = screen;
  const { error, schema, outcome, isScanning } = review;
  const inputs = [schema, outcome, error, isScanning, words, view.pane];
  return html`
    ${error && errorNotice(screen, error)} ${stoppedNotice(screen)}
    ${guard(inputs, () => warningNotices(screen))} ${skippedRowsNotice(screen)}
  `;
}
