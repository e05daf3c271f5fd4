// The file's name, how far the scan is, and the target.
import { html, nothing, type TemplateResult } from 'lit';
import type { Screen } from '../screen.js';
import { filePicker, icon, plainChoices, progressBar, selectField } from './controls.js';

/** What a screen reader hears. It leaves out the progress, which would never stop talking. */
export function statusText({ review, words, fileName }: Screen): string {
  const { isScanning, usablePlan, schema } = review;
  if (isScanning) return words.review.reading(fileName);
  return usablePlan && schema ? words.review.sqlReady(review.dialect, schema.columns.length) : '';
}

function summary({ review, words }: Screen): string {
  const { file, schema, progress } = review;
  const text = words.review;
  const facts = [words.format.fileSize(file.size)];
  if (schema) facts.push(text.columnCount(schema.columns.length));
  if (progress?.bytes && review.isScanning) {
    facts.push(text.rowsSoFar(progress.rows, progress.bytes / file.size));
  } else if (schema) {
    const setAside = review.outcome.rows?.summary?.quarantined;
    facts.push((schema.complete ? text.allRowsChecked : text.firstRowsOnly)(schema.rows));
    if (setAside && !review.busy) facts.push(text.setAsideCount(setAside));
  }
  return facts.join(' · ');
}

export function headerView(screen: Screen): TemplateResult {
  const { review, words } = screen;
  const { progress, dialects, file } = review;
  const { element } = screen.host;
  const text = words.review;
  const chooseDialect = (dialect: string): void => {
    element.dialect = dialect;
  };
  const cancel = (): void => review.cancel();
  return html`
    <div class="header">
      <div class="emblem">${icon('file')}</div>
      <div class="title">
        <h2 tabindex="-1">${screen.fileName}</h2>
        <p>${summary(screen)}</p>
      </div>
      ${progress && progressBar(words, text.readingProgress, progress.bytes, file.size, cancel)}
      <div class="actions">
        ${
          dialects.length > 0
            ? selectField(text.dialect, plainChoices(dialects), review.dialect, chooseDialect)
            : nothing
        }
        ${
          review.canUndo
            ? html`<button @click=${() => review.undo()}>${icon('undo')} ${text.undo}</button>`
            : nothing
        }
        ${filePicker(text.openAnother, (chosen) => element.open(chosen))}
        <button class="quiet close" aria-label=${text.closeFile} @click=${() => element.clear()}>
          ${icon('close')}
        </button>
      </div>
    </div>
  `;
}
