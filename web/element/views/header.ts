// The file's name, how far the scan is, and the target.
import { html, nothing, type TemplateResult } from 'lit';
import type { TypePivotElement } from '../api.js';
import { count, fileSize, percent } from '../format.js';
import type { Review } from '../review.js';
import type { Screen } from '../screen.js';
import { filePicker, icon, plainChoices, progressBar, selectField } from './controls.js';

type Host = Pick<TypePivotElement, 'open' | 'clear' | 'dialect'>;

/** What a screen reader hears. It leaves out the progress, which would never stop talking. */
export function statusText(review: Review): string {
  const { progress, plan, schema, fileName } = review;
  if (progress) return `Reading ${fileName}.`;
  if (!plan || !schema || review.error) return '';
  return `SQL for ${plan.dialect} is ready, with ${count(schema.columns.length, 'column')}.`;
}

function summary({ file, schema, progress }: Review): string {
  const facts = [fileSize(file.size)];
  if (schema) facts.push(count(schema.columns.length, 'column'));
  if (progress?.bytes) {
    facts.push(`${count(progress.rows, 'row')} so far`, percent(progress.bytes / file.size));
  } else if (schema) {
    const rows = count(schema.rows, 'row');
    facts.push(schema.complete ? `${rows}, all checked` : `first ${rows} only`);
  }
  return facts.join(' · ');
}

export function headerView(screen: Screen, host: Host): TemplateResult {
  const { review } = screen;
  const { progress, dialects, file } = review;
  const chooseDialect = (dialect: string): void => {
    host.dialect = dialect;
  };
  return html`
    <div class="header">
      <div class="emblem">${icon('file')}</div>
      <div class="title">
        <h2 tabindex="-1">${review.fileName}</h2>
        <p>${summary(review)}</p>
      </div>
      ${progress && progressBar(screen.words, 'Reading the file', progress.bytes, file.size, () => review.cancel())}
      <div class="actions">
        ${
          dialects.length > 0
            ? selectField('Dialect', plainChoices(dialects), review.dialect, chooseDialect)
            : nothing
        }
        ${
          review.canUndo
            ? html`<button @click=${() => review.undo()}>${icon('undo')} Undo</button>`
            : nothing
        }
        ${filePicker('Open another', (chosen) => host.open(chosen))}
        <button class="quiet" aria-label="Close the file" @click=${() => host.clear()}>
          ${icon('close')}
        </button>
      </div>
    </div>
  `;
}
