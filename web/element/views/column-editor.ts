// The controls that correct one column.
import { html, nothing, type TemplateResult } from 'lit';
import type {
  Column,
  ColumnOptions,
  Diagnostic,
  Dimensions,
  OffsetMode,
  OffsetPolicy,
  PlanColumn,
  Type,
} from 'typepivot';
import { type Correction, correctionOf, withoutCures } from '../choices.js';
import { type Lineage, membersOf, pathOf, valueCounts } from '../members.js';
import type { Screen } from '../screen.js';
import type { ReviewStrings } from '../strings/words.js';
import { type Choice, checkbox, numberField, select, selectField, textField } from './controls.js';
import { curableNotice } from './notices.js';

export interface ColumnFacts {
  column: Column;
  target?: PlanColumn;
  warnings: Diagnostic[];
}

type Size = Exclude<keyof Dimensions, 'nullable' | 'unsigned'>;
type Correct = (correction: Correction) => void;

/** Every type, with the sizes that the editor has a field for. */
const DIMENSIONS: Record<Type, Size[]> = {
  string: ['maxLength'],
  integer: ['bits'],
  decimal: ['precision', 'scale'],
  float: ['bits'],
  boolean: [],
  date: [],
  time: ['fractionalDigits'],
  timestamp: ['fractionalDigits'],
  timestamptz: ['fractionalDigits'],
  uuid: [],
  binary: ['maxLength'],
  json: [],
  object: [],
  array: [],
};

export const typeChoices = (text: ReviewStrings): Choice<Type>[] =>
  (Object.keys(DIMENSIONS) as Type[]).map((type) => [type, text.typeName(type)]);

const MEMBERS_SHOWN_AT_FIRST = 50;

function dimensionFields(
  text: ReviewStrings,
  column: Column,
  { options }: Correction,
  correct: Correct,
): unknown[] {
  const current = { ...column, ...options };
  const declare = (change: ColumnOptions): void =>
    correct({ options: { ...withoutCures(options), ...change } });
  // A size means something only for its type, so the type is declared with it.
  const resize = (change: Dimensions): void => declare({ type: current.type, ...change });
  return [
    DIMENSIONS[current.type].map((size) =>
      numberField(text[size], current[size], (value) => resize({ [size]: value })),
    ),
    current.type === 'integer'
      ? checkbox(text.unsigned, current.unsigned ?? false, (unsigned) => resize({ unsigned }))
      : nothing,
    // Allowing NULL breaks no value, so what was decided about the misfits still holds.
    checkbox(text.nullable, options?.nullable ?? column.nullable ?? true, (nullable) =>
      nullable ? correct({ options: { ...options, nullable } }) : declare({ nullable }),
    ),
  ];
}

function offsetFields(text: ReviewStrings, rule: OffsetPolicy, correct: Correct): TemplateResult {
  const { mode = 'utc_instant', timezone } = rule;
  const modes: Choice<OffsetMode>[] = [
    ['utc_instant', text.convertToUtc],
    ['fixed_timezone', text.convertToZone],
    ['preserve_offset', text.keepOffset],
    ['preserve_text', text.keepAsText],
  ];
  const setMode = (mode: OffsetMode): void => correct({ offset: { mode, timezone } });
  const setZone = (timezone?: string): void => correct({ offset: { mode, timezone } });
  const zoneField = () => html`
    ${textField(text.timezone, timezone, setZone, { placeholder: 'UTC', list: 'zones' })}
    <datalist id="zones">
      ${Intl.supportedValuesOf('timeZone').map((zone) => html`<option value=${zone}></option>`)}
    </datalist>
  `;
  return html`
    ${selectField(text.offsetMode, modes, mode, setMode)}
    ${mode === 'fixed_timezone' ? zoneField() : nothing}
  `;
}

function memberList(screen: Screen, lineage: Lineage): unknown {
  const { review, view } = screen;
  const text = screen.words.review;
  const parent = lineage.at(-1) as Column;
  const all = membersOf(parent);
  if (all.length === 0) return nothing;
  const path = pathOf(lineage);
  const showsAll = view.expanded.includes(path);
  const others = view.expanded.filter((one) => one !== path);
  const toggle = html`<li>
    <button @click=${() => screen.show({ expanded: showsAll ? others : [...others, path] })}>
      ${showsAll ? text.showFewerMembers : text.showAllMembers(all.length)}
    </button>
  </li>`;
  const member = (one: Column): TemplateResult => {
    const own: Lineage = [...lineage, one];
    const type = correctionOf(review.choices, pathOf(own)).options?.type ?? one.type;
    const retype = (type: Type): void => review.retype(own, type);
    return html`<li>
      <bdi>${parent.items ? text.eachItem : one.name}</bdi>
      ${select(text.typeOf(pathOf(own)), typeChoices(text), type, retype)} ${memberList(screen, own)}
    </li>`;
  };
  return html`
    <ul class="members">
      ${all.slice(0, showsAll ? undefined : MEMBERS_SHOWN_AT_FIRST).map(member)}
      ${all.length > MEMBERS_SHOWN_AT_FIRST ? toggle : nothing}
    </ul>
  `;
}

function memberFacts(screen: Screen, { column, target }: ColumnFacts): unknown {
  if (membersOf(column).length === 0) return nothing;
  const text = screen.words.review;
  const isStoredWhole = target && !target.stored.properties && !target.stored.items;
  return html`
    <dt>${text.members}</dt>
    <dd>
      ${isStoredWhole ? html`<p>${text.membersAreNotStored(target.targetType)}</p>` : nothing}
      ${memberList(screen, [column])}
    </dd>
  `;
}

/** A table's column keeps its name. A new one may take any, such as that of one the file lacks. */
function nameField({ review, words }: Screen, { column, target }: ColumnFacts): TemplateResult {
  const { name } = column;
  const text = words.review;
  const chosen = correctionOf(review.choices, name).name;
  const isAdded = review.outcome.changes?.some(
    (change) => change.kind === 'added' && change.column === target?.targetName,
  );
  if (target && isAdded === false && chosen !== target.targetName) {
    return html`<p class="fixed">${text.nameIsFixed}</p>`;
  }
  const rename = (to?: string): void => review.correct(name, { name: to });
  return textField(text.name, chosen ?? target?.targetName ?? name, rename, { placeholder: name });
}

export function columnEditor(screen: Screen, facts: ColumnFacts): TemplateResult {
  const { review } = screen;
  const { column, target, warnings } = facts;
  const { name } = column;
  const { dialect } = review;
  const text = screen.words.review;
  const correction = correctionOf(review.choices, name);
  const correct: Correct = (change) => review.correct(name, change);
  const overrideType = (type?: string): void => {
    const { [dialect]: _replaced, ...others } = correction.targetTypes ?? {};
    correct({ targetTypes: type ? { ...others, [dialect]: type } : others });
  };
  const offsetRule = {
    ...review.options.offsetTimestamp,
    ...correctionOf(review.options, name).offset,
  };
  const reset = html`<button @click=${() => review.reset(column)}>${text.reset}</button>`;

  return html`
    <div class="editor" role="group" aria-label=${text.correctionsTo(name)}>
      <div class="fields">
        ${nameField(screen, facts)}
        ${textField(text.targetType, correction.targetTypes?.[dialect], overrideType, {
          placeholder: target?.targetType,
        })}
        ${column.type === 'timestamptz' ? offsetFields(text, offsetRule, correct) : nothing}
        ${dimensionFields(text, column, correction, correct)}
        ${review.isCorrected(column) ? reset : nothing}
      </div>
      <dl>
        <dt>${text.values}</dt>
        <dd>${text.valueCounts(...valueCounts(column))}</dd>
        <dt>${text.category}</dt>
        <dd>${text.categoryName(column.logicalType)}</dd>
        ${target && html`<dt>${text.target}</dt><dd>${text.targetReason(target)}</dd>`}
        ${memberFacts(screen, facts)}
      </dl>
      ${review.conflict ? nothing : warnings.map((one) => curableNotice(screen, 'warning', one))}
    </div>
  `;
}
