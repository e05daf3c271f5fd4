// How the file is read and the table is made. The controls start at what was sniffed.
import { html, nothing, type TemplateResult } from 'lit';
import type { ReviewOptions } from '../api.js';
import type { Review } from '../review.js';
import type { Screen } from '../screen.js';
import type { ReviewStrings } from '../strings/words.js';
import {
  type Choice,
  checkbox,
  icon,
  numberField,
  plainChoices,
  selectField,
  textField,
} from './controls.js';

type Name = keyof ReviewOptions;

const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'iso-8859-2',
  'iso-8859-15',
  'macintosh',
  'shift_jis',
  'euc-kr',
  'gb18030',
  'big5',
];

/** Where nothing was chosen or sniffed, the first choice is the one in effect. */
const choicesOf = (text: ReviewStrings) =>
  ({
    format: [
      ['csv', text.csv],
      ['jsonl', text.jsonl],
      ['json', text.json],
    ],
    delimiter: [
      [',', text.comma],
      [';', text.semicolon],
      ['\t', text.tab],
      ['|', text.pipe],
      [' ', text.space],
      [':', text.colon],
    ],
    header: [
      [true, text.firstRow],
      [false, text.none],
    ],
    encoding: plainChoices(ENCODINGS),
    quote: [
      ['"', text.doubleQuote],
      ["'", text.singleQuote],
      ['', text.none],
    ],
    raggedRows: [
      ['fail', text.stop],
      ['pad', text.padWithNull],
    ],
    dateOrder: [
      [undefined, text.fromTheValues],
      ['dmy', text.dayFirst],
      ['mdy', text.monthFirst],
      ['ymd', text.yearFirst],
    ],
    decimalSeparator: [
      [undefined, text.fromTheValues],
      ['.', text.point],
      [',', text.comma],
    ],
    conflictPolicy: [
      ['fail', text.stop],
      ['quarantine', text.setRowAside],
      ['variant_column', text.extraColumn],
    ],
    sizing: [
      ['roomy', text.roomToGrow],
      ['tight', text.asMeasured],
    ],
    names: [
      ['keep', text.asInTheFile],
      ['snake_case', text.snakeCase],
    ],
    onLoss: [
      ['text', text.storeAsText],
      ['refuse', text.stop],
      ['accept', text.acceptLoss],
    ],
  }) satisfies { [Option in Name]?: Choice<ReviewOptions[Option]>[] };

/** The options in effect: the chosen ones, over those carried over, over the sniffed ones. */
function inEffect(review: Review): ReviewOptions {
  const { options, schema, conflict, error, plan } = review;
  const chosen = Object.entries(options).filter(([, value]) => value !== undefined);
  // Under a conflict, the schema has the options by which its misfits were listed.
  const carried = options.existing && !conflict ? schema?.options : undefined;
  const table = options.existing && plan ? plan.tableName : schema?.table;
  return { ...(error?.file ?? schema?.file), ...carried, table, ...Object.fromEntries(chosen) };
}

export function optionsView(screen: Screen): TemplateResult {
  const { review } = screen;
  const text = screen.words.review;
  const allChoices = choicesOf(text);
  const { showsAllOptions = false } = screen.view;
  const options = inEffect(review);
  const isCsv = (options.format ?? 'csv') === 'csv';
  const isWorkbook = (review.error?.file ?? review.schema?.file)?.format === 'xlsx';
  const set = (name: Name) => (value: unknown) => review.choose({ [name]: value });
  const choice = (name: keyof typeof allChoices): TemplateResult => {
    const choices: Choice<unknown>[] = allChoices[name];
    return selectField(text[name], choices, options[name] ?? choices[0]?.[0], set(name));
  };
  const wholeNumber = (name: 'skipRows' | 'skipFooter' | 'twoDigitYearStart'): TemplateResult =>
    numberField(text[name], options[name], set(name));
  const setNullMarkers = (list = '') =>
    set('moreNullValues')(list.split(/\s*,\s*/).filter(Boolean));
  const table = [options.table ?? []].flat().join('.');

  const tableOptions = () => [wholeNumber('skipRows'), wholeNumber('skipFooter')];
  const textOptions = () =>
    isCsv
      ? [choice('quote'), ...tableOptions(), choice('raggedRows')]
      : [
          textField(text.recordPath, options.recordPath, set('recordPath')),
          checkbox(text.flatten, Boolean(options.flatten), set('flatten')),
        ];
  const textChoices = () => [
    choice('format'),
    isCsv ? [choice('delimiter'), choice('header')] : nothing,
    choice('encoding'),
  ];
  const allOptions = () => html`
    <div class="all-options">
      <fieldset>
        <legend>${text.fileOptions}</legend>
        ${isWorkbook ? tableOptions() : textOptions()}
      </fieldset>
      <fieldset>
        <legend>${text.valueOptions}</legend>
        ${choice('dateOrder')} ${choice('decimalSeparator')}
        ${wholeNumber('twoDigitYearStart')}
        ${textField(text.assumeOffset, options.assumeOffset, set('assumeOffset'), { placeholder: text.offsetExample })}
        ${textField(text.moreNullValues, options.moreNullValues?.join(', '), setNullMarkers, { placeholder: text.nullValuesExample })}
        ${choice('conflictPolicy')}
        ${checkbox(text.emptyStringIsNull, options.emptyStringIsNull ?? false, set('emptyStringIsNull'))}
      </fieldset>
      <fieldset>
        <legend>${text.tableOptions}</legend>
        ${textField(text.table, table, (name) => set('table')(name?.split('.')))}
        ${choice('names')} ${choice('sizing')}
        ${choice('onLoss')}
        ${checkbox(text.notNull, options.notNull ?? true, set('notNull'))}
      </fieldset>
    </div>
  `;
  return html`
    <div class="options" role="group" aria-label=${text.options}>
      ${isWorkbook ? choice('header') : textChoices()}
      <button
        class="quiet"
        aria-expanded=${showsAllOptions}
        @click=${() => screen.show({ showsAllOptions: !showsAllOptions })}
      >
        ${text.moreOptions} ${icon('chevron')}
      </button>
    </div>
    ${showsAllOptions ? allOptions() : nothing}
  `;
}
