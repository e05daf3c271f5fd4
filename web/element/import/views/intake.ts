// The first screen: what the file should hold, and a way to give it.
import { html, nothing, type TemplateResult } from 'lit';
import type { Schema } from 'typepivot';
import type { Host } from '../../mode.js';
import { filePicker, icon } from '../../views/controls.js';
import { fieldsOf } from '../fields.js';

const MOST_LISTED = 16;

export function importIntake({ element, words }: Host, into: Schema): TemplateResult {
  const say = words.import;
  const fields = fieldsOf({ into, labels: element.labels, options: element.options });
  const listed = fields
    .toSorted((one, other) => Number(other.required) - Number(one.required))
    .slice(0, MOST_LISTED);
  const unlisted = fields.length - listed.length;
  return html`
    <div class="intake">
      <div class="emblem">${icon('file')}</div>
      <h2 tabindex="-1">${say.title}</h2>
      <p>${say.invitation}</p>
      ${filePicker(say.chooseFile, (file) => element.open(file), 'primary')}
      <div class="expected">
        <p id="expected">${say.expectedColumns}</p>
        <ul aria-labelledby="expected">
          ${listed.map(
            ({ label, required }) =>
              html`<li><bdi>${label}</bdi> ${required ? html`<small>${say.required}</small>` : nothing}</li>`,
          )}
          ${unlisted > 0 ? html`<li class="more">${say.moreColumns(unlisted)}</li>` : nothing}
        </ul>
      </div>
    </div>
  `;
}
