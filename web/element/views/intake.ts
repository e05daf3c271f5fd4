// The first screen: drop, choose or paste.
import { html, type TemplateResult } from 'lit';
import type { Words } from '../strings/words.js';
import { filePicker, icon } from './controls.js';

/** The element reads a paste at once, unless it adds to what was typed. */
function keepTyped(event: ClipboardEvent): void {
  if ((event.target as HTMLTextAreaElement).value !== '') event.stopPropagation();
}

export function intakeView(
  { review: text }: Words,
  open: (data: Blob | string) => void,
): TemplateResult {
  const readTyped = (event: SubmitEvent): void => {
    event.preventDefault();
    open(String(new FormData(event.target as HTMLFormElement).get('rows')));
  };
  return html`
    <div class="intake">
      <div class="emblem">${icon('file')}</div>
      <h2 tabindex="-1">${text.dropAFile}</h2>
      <p>${text.introduction}</p>
      ${filePicker(text.chooseFile, open, 'primary')}
      <form @submit=${readTyped}>
        <textarea
          name="rows"
          rows="2"
          required
          spellcheck="false"
          aria-label=${text.pasteRows}
          placeholder=${text.pasteRowsHere}
          @paste=${keepTyped}
        ></textarea>
        <button>${text.readTheseRows}</button>
      </form>
      <p class="privacy">${icon('lock')} ${text.privacy}</p>
    </div>
  `;
}
