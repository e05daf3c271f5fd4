// One column: its three types side by side, and the evidence for them.
import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Column, Type } from 'typepivot';
import { correctionOf } from '../choices.js';
import { misfitsIn, partsByPath, valueCounts } from '../members.js';
import type { Screen } from '../screen.js';
import type { Words } from '../strings/words.js';
import { type ColumnFacts, columnEditor, typeChoices } from './column-editor.js';
import { icon, select } from './controls.js';
import { misfitLines } from './notices.js';

/** In characters. A row has room for one of these, or three shorter ones. */
const LONG_EXAMPLE = 12;
/** As a share of the bar, so that one bad value among millions can still be seen. */
const THINNEST_SEGMENT = 0.04;

/** How far the values bear the type out: its confidence, less the share that breaks it. */
function supportOf(column: Column): number {
  const [valid, , misfits] = valueCounts(column);
  return misfits > 0 ? Math.min(column.confidence, valid / (valid + misfits)) : column.confidence;
}

function valueBar({ review: text }: Words, column: Column): TemplateResult {
  const [valid, nulls, misfits] = valueCounts(column);
  const doubted = misfits > 0 ? 0 : valid * (1 - column.confidence);
  const shares = { valid: valid - doubted, doubt: doubted, null: nulls, misfit: misfits };
  const thinnest = THINNEST_SEGMENT * (valid + nulls + misfits);
  const widths = Object.values(shares).map((share) => share && Math.max(share, thinnest));
  const sum = (parts: number[]): number => parts.reduce((total, part) => total + part, 0);
  const percent = (part: number): string => `${(100 * part) / (sum(widths) || 1)}%`;
  const segment = (kind: string, at: number) =>
    svg`<rect class=${kind} x=${percent(sum(widths.slice(0, at)))} width=${percent(widths[at] ?? 0)} height="100%" />`;
  const label = text.valueCounts(valid, nulls, misfits);
  return html`
    <svg class="bar" role="img" aria-label=${label}>
      <title>${label}</title>
      ${Object.keys(shares).map(segment)}
    </svg>
  `;
}

/** The smallest and largest value, where the type has an order. */
function rangeOf({ review: text, format }: Words, { profile, type }: Column): string | undefined {
  if (!profile?.values) return undefined;
  if (type === 'string') return text.longestText(profile.maxLength);
  const { min, max } = profile;
  if (min === undefined || max === undefined || min === max) return undefined;
  const local = (value: string): string => format.date(format.decimal(value));
  return text.range(local(min), local(max));
}

function evidence(words: Words, column: Column, reason: string): TemplateResult {
  const all = column.profile?.examples ?? [];
  const examples = all.slice(0, all.some(({ length }) => length > LONG_EXAMPLE) ? 1 : 3);
  const range = rangeOf(words, column);
  return html`
    <p class="examples">
      <span class="unseen">${words.review.examples}</span>
      ${examples.map((example) => html`<code>${example || '""'}</code> `)}
    </p>
    <p class="reason">${reason} ${range && html`<span class="range">${range}</span>`}</p>
    ${[...partsByPath([column])].map(([path, part]) =>
      misfitLines(words, path, part.profile, { showsPath: part !== column }),
    )}
  `;
}

export function columnRow(screen: Screen, facts: ColumnFacts): TemplateResult {
  const { review, words } = screen;
  const text = words.review;
  const { column, target, warnings } = facts;
  const { name } = column;
  const chosenType = correctionOf(review.choices, name).options?.type;
  const isOpen = screen.view.editing === name;
  const isBroken = misfitsIn(column) > 0 || review.error?.column === name;
  const flag = isBroken ? 'error' : warnings.length > 0 && 'warning';
  const reason = chosenType === column.type ? text.setByYou : text.reason(column);
  const support = supportOf(column);
  const retype = (type: Type): void => review.retype([column], type);
  return html`
    <tbody class=${isOpen ? 'open' : ''}>
      <tr class="types">
        <th scope="row" class="name">
          <bdi>${name}</bdi>
          ${flag ? html`<span class="flag ${flag}" role="img" aria-label=${text.needsALook}>${icon(flag)}</span>` : nothing}
          ${review.isCorrected(column) ? html`<span class="badge">${text.edited}</span>` : nothing}
          ${target && target.targetName !== name ? html`<small>${text.renamedTo(target.targetName)}</small>` : nothing}
        </th>
        <td class="source"><code>${review.sourceTypes.get(name) ?? review.schema?.file?.format}</code></td>
        <td class="logical" data-kind=${column.logicalType}>
          ${select(text.typeOf(name), typeChoices(text), chosenType ?? column.type, retype)}
        </td>
        <td class="target">
          <code>${target?.targetType ?? '–'}</code>
          ${target?.lossless === false ? html`<span class="badge warning">${text.mayLoseDetail}</span>` : nothing}
        </td>
        <td class="values">
          <span class=${flag && support < 1 ? flag : ''}>${words.format.percent(support)}</span>${column.profile && valueBar(words, column)}
        </td>
        <td class="toggle">
          <button
            class="quiet"
            aria-label=${text.editColumn(name)}
            aria-expanded=${isOpen}
            @click=${() => screen.show({ editing: isOpen ? undefined : name })}
          >
            ${icon('chevron')}
          </button>
        </td>
      </tr>
      <tr class="evidence">
        <td colspan="6">${evidence(words, column, reason)} ${isOpen ? columnEditor(screen, facts) : nothing}</td>
      </tr>
    </tbody>
  `;
}
