// The step in which each column of the table is given a column of the file.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { type Choice, checkbox, icon, select } from '../../views/controls.js';
import { notice } from '../../views/notices.js';
import type { Match, Matches } from '../matches.js';
import type { ImportScreen } from '../screen.js';
import { notesView } from './notes.js';
import { footer, heading } from './parts.js';

/** Past this many in all, only the list that is in use has its entries. */
const MOST_ENTRIES = 2000;
const MOST_EXAMPLES = 3;
const MOST_SHEETS = 4;
const EXAMPLE_IN_LIST = 24;

export function matchStatus({ say }: ImportScreen, matches: Matches): string {
  const { missing, made } = matches;
  if (missing.length > 0) return say.missing(missing.map(({ label }) => label));
  return made.length > 0 ? say.matched(made.length) : say.nothingMatched;
}

function sourceList(screen: ImportScreen, matches: Matches, match: Match): TemplateResult {
  const { say, session } = screen;
  const { name, label, from, required, suggestions } = match;
  const entry = (header: string): Choice<string | null> => {
    const text = screen.headerText(header);
    const [example] = matches.headers.get(header) ?? [];
    // A numbered column is known only by its values.
    const isNumbered = text !== header && example;
    return [
      header,
      isNumbered ? `${text}: ${[...example].slice(0, EXAMPLE_IN_LIST).join('')}` : text,
    ];
  };
  const isFull =
    matches.all.length * matches.headers.size <= MOST_ENTRIES || screen.activeSource === name;
  // The order must not change with the choice, or the arrow keys would go round in circles.
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  const headers = isFull ? [...matches.headers.keys()].sort(byName) : [from ?? suggestions].flat();
  const none: Choice<null> = [null, required ? say.chooseSource : say.noSource];
  const activate = (): void => {
    if (!isFull) screen.show({ activeSource: name });
  };
  return html`
    <div class="source" @focusin=${activate} @pointerover=${activate}>
      ${select(say.sourceFor(label), [none, ...headers.map(entry)], from, (header) => session.match([[name, header]]))}
    </div>
  `;
}

function examplesOf({ say }: ImportScreen, { headers }: Matches, header: string): TemplateResult {
  const examples = headers.get(header)?.slice(0, MOST_EXAMPLES) ?? [];
  return html`
    <p class="values">
      <span class="unseen">${say.examples}</span>
      ${examples.length > 0 ? examples.map((one) => html`<bdi>${one}</bdi> `) : say.noExamples}
    </p>
  `;
}

function evidenceOf(screen: ImportScreen, matches: Matches, match: Match): unknown {
  const { name, from, suggestions } = match;
  if (from !== null) return examplesOf(screen, matches, from);
  const use = (header: string, { currentTarget }: Event): void => {
    // This button goes away, and the keyboard must keep its place in the list.
    (currentTarget as Element).closest('li')?.querySelector('select')?.focus();
    screen.session.match([[name, header]]);
  };
  return suggestions.map(
    (header) => html`
      <div class="suggestion">
        <button aria-description=${match.label} @click=${(event: Event) => use(header, event)}>
          ${screen.say.useSuggestion(screen.headerText(header))}
        </button>
        ${examplesOf(screen, matches, header)}
      </div>
    `,
  );
}

function matchRow(screen: ImportScreen, matches: Matches, match: Match): TemplateResult {
  const { label, required, from, column } = match;
  const unmatched = required ? 'warning' : 'unmatched';
  return html`
    <li class=${from === null ? unmatched : 'done'}>
      <div class="field-name">
        <span class="mark">${from === null ? nothing : icon('done')}</span>
        <div>
          <b><bdi>${label}</bdi></b>
          ${required ? html`<span class="badge">${screen.say.required}</span>` : nothing}
          ${column.description && html`<small>${column.description}</small>`}
        </div>
      </div>
      ${sourceList(screen, matches, match)}
      <div class="evidence-for">${evidenceOf(screen, matches, match)}</div>
    </li>
  `;
}

function tools({ session, say }: ImportScreen, { clearSuggestions }: Matches): TemplateResult {
  const header = session.selections.header ?? session.schema?.file?.header;
  const useAll = html`
    <button @click=${() => session.match(clearSuggestions)}>${say.useSuggestions(clearSuggestions.length)}</button>
  `;
  return html`
    <div class="actions">
      ${header === undefined ? nothing : checkbox(say.hasHeader, header, (has) => session.chooseHeader(has))}
      ${clearSuggestions.length > 1 ? useAll : nothing}
    </div>
  `;
}

/** A workbook often starts with a sheet of instructions, in which no column matches. */
function otherSheets({ session, say }: ImportScreen, { made }: Matches): unknown {
  const others = session.sheetNames.filter((name) => name !== session.sheet);
  if (made.length > 0 || others.length === 0) return nothing;
  const controls = others
    .slice(0, MOST_SHEETS)
    .map(
      (name) =>
        html`<button @click=${() => session.chooseSheet(name)}>${say.openSheet(name)}</button>`,
    );
  return notice('warning', { message: say.otherSheet }, { controls });
}

export function matchView(screen: ImportScreen, matches: Matches): TemplateResult {
  const { say, words, activeSource } = screen;
  const { leftOut, areEnough } = matches;
  const status = [matchStatus(screen, matches)];
  if (areEnough && leftOut.length > 0)
    status.push(say.leftOut(leftOut.map((one) => screen.headerText(one))));
  return html`
    ${heading({ title: say.matchTitle, hint: say.matchHint }, tools(screen, matches))}
    ${otherSheets(screen, matches)} ${notesView(screen, 'warning')} ${notesView(screen, 'note')}
    <div class="match-titles" aria-hidden="true">
      <span>${say.importAs}</span><span>${say.fromColumn}</span><span>${say.examples}</span>
    </div>
    <ul class="matches">
      ${matches.all.map((match) =>
        guard([match, words, activeSource === match.name], () => matchRow(screen, matches, match)),
      )}
    </ul>
    <div class="foot">
      ${footer(status.join(' '), say.next, areEnough ? () => screen.goTo('check') : undefined)}
    </div>
  `;
}
