// The file's bar, and under it the step that the import has come to.
import { html, nothing, type TemplateResult } from 'lit';
import { filePicker, icon, plainChoices, selectField } from '../../views/controls.js';
import type { ImportScreen } from '../screen.js';
import { checkView, verdictOf } from './check.js';
import { doneText, doneView } from './done.js';
import { matchStatus, matchView } from './match.js';
import { heading } from './parts.js';
import { unreadableView } from './unreadable.js';

const isDone = ({ handover }: ImportScreen): boolean =>
  handover === 'confirmed' || handover === 'imported';

/** What a screen reader hears. It leaves out the progress, which would never stop talking. */
export function statusText(screen: ImportScreen): string {
  const { work, problem, step, matches } = screen.session;
  if (screen.handover) return isDone(screen) ? doneText(screen) : screen.say.importing;
  if (work) return screen.say.reading;
  if (problem) return screen.say.unreadable;
  return step === 'match' && matches ? matchStatus(screen, matches) : verdictOf(screen).title;
}

function sheetPicker({ session, say }: ImportScreen): unknown {
  const { sheet = '', sheetNames } = session;
  if (sheetNames.length < 2) return nothing;
  return selectField(say.sheet, plainChoices(sheetNames), sheet, (name) =>
    session.chooseSheet(name),
  );
}

function fileBar(screen: ImportScreen): TemplateResult {
  const { session, say, words } = screen;
  const { file, schema, work, problem } = session;
  const { element } = screen.host;
  const facts = [words.format.fileSize(file.size)];
  if (schema?.complete && !problem) facts.unshift(say.rows(schema.rows));
  const share = work && (work.share + Number(work.stage === 'checking')) / 2;
  return html`
    <div class="header file-bar" ?inert=${screen.handover === 'sending'}>
      <div class="emblem">${icon('file')}</div>
      <div class="title">
        <b><bdi>${screen.fileName}</bdi></b>
        <p>${facts.join(' · ')}</p>
      </div>
      ${work && html`<div class="progress"><progress aria-label=${say[work.stage]} value=${share || 0}></progress></div>`}
      <div class="actions">
        ${sheetPicker(screen)} ${filePicker(say.anotherFile, (chosen) => element.open(chosen))}
      </div>
    </div>
  `;
}

function stepView(screen: ImportScreen): TemplateResult {
  const { problem, step, matches } = screen.session;
  // A problem with one column may go away with another match, so it does not bar that step.
  const barsStep = !(problem?.column && matches && step === 'match');
  if (problem && barsStep) return unreadableView(screen, problem);
  if (!matches) return html`<div class="waiting">${heading({ title: screen.say.reading })}</div>`;
  return step === 'match' ? matchView(screen, matches) : checkView(screen, matches);
}

export function importView(screen: ImportScreen): TemplateResult {
  if (isDone(screen)) return doneView(screen);
  return html`${fileBar(screen)}<div class="step">${stepView(screen)}</div>`;
}
