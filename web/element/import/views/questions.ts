// The questions about dates and numbers. Each answer shows what it makes of a value in the file.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Answer, Topic } from '../doubts.js';
import type { ImportScreen } from '../screen.js';
import type { Question } from '../selections.js';

/** With more columns than this in the same doubt, one question is asked for them all. */
const MOST_ASKED_APART = 3;

const WORDING = {
  dateOrder: 'whichDate',
  dateFormat: 'whichDate',
  decimalSeparator: 'whichNumber',
  twoDigitYearStart: 'whichCentury',
  assumeOffset: 'whichZone',
  zoneOffsets: 'whichZone',
} as const satisfies Record<Topic, string>;

const ORDERS = { dmy: 'dayFirst', mdy: 'monthFirst', ymd: 'yearFirst' } as const;

/** Each group is asked as one question. */
export function groupsOf(questions: Question[]): Question[][] {
  const alike = Map.groupBy(questions, ({ answers }) =>
    JSON.stringify(answers.map(({ options }) => options)),
  );
  return [...alike.values()].flatMap((group) =>
    group.length > MOST_ASKED_APART ? [group] : group.map((question) => [question]),
  );
}

/** An answer's own line, and the small one under it. */
function linesOf(
  { say, words }: ImportScreen,
  { options, result }: Answer,
): (string | undefined)[] {
  const { dateOrder, decimalSeparator, dateFormat, twoDigitYearStart, assumeOffset, zoneOffsets } =
    options;
  const date = result && words.format.date(result.slice(0, 'yyyy-mm-dd'.length));
  if (dateOrder) return [date, say[ORDERS[dateOrder]]];
  if (dateFormat) return [date, say.countedDate];
  if (twoDigitYearStart) return [say.years(twoDigitYearStart, twoDigitYearStart + 99), date];
  if (assumeOffset)
    return assumeOffset === 'UTC' ? [say.zone('')] : [say.zone(assumeOffset), say.sameAllYear];
  if (zoneOffsets) return Object.entries(zoneOffsets).map((zone) => say.namedZone(...zone));
  if (decimalSeparator) {
    // A mark between thousands, or zeros after the point, would bring the doubt back.
    const digits = result?.replace(/\.0+$|(\.\d*?)0+$/, '$1');
    const number = digits?.includes('.') ? words.format.decimal(digits) : digits;
    return [number, decimalSeparator === ',' ? say.decimalComma : say.decimalPoint];
  }
  return [say.noneOfThese, say.noneOfTheseHint];
}

const keyOf = ([first]: Question[]): string => `${first?.topic} ${first?.column}`;

function questionView(screen: ImportScreen, group: Question[]): unknown {
  const { say, session } = screen;
  const [first] = group;
  if (!first) return undefined;
  const given = new Set(group.map(({ chosen, assumed }) => chosen ?? assumed));
  const answerView = (answer: Answer, at: number): TemplateResult => {
    const [main, note] = linesOf(screen, answer).filter(Boolean);
    return html`
      <label class="answer">
        <input
          type="radio"
          name=${keyOf(group)}
          .checked=${live(given.size === 1 && given.has(at))}
          @change=${() => session.answer(group, at)}
        />
        <span><b>${main}</b> <small>${note}</small></span>
      </label>
    `;
  };
  return html`
    <fieldset class="question">
      <legend>
        <b>${say[WORDING[first.topic]](first.example)}</b>
        <small>${say.inColumns(group.map(({ column }) => screen.labelOf(column)))}</small>
      </legend>
      <div class="answers">${first.answers.map(answerView)}</div>
    </fieldset>
  `;
}

export function questionsView(screen: ImportScreen): unknown {
  const groups = groupsOf(screen.session.selections.questions);
  return repeat(groups, keyOf, (group) => questionView(screen, group));
}
