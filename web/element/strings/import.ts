// What the import screen says. Its readers are an application's customers, who know no jargon.
import type { Format } from '../format.js';

/** A wide file must not give a sentence without end. */
const MOST_NAMED = 6;
const MOST_VALUES = 20;

export const importStrings = ({ count, number, decimal, list }: Format) => {
  const some = (names: string[]): string =>
    list(
      names.length > MOST_NAMED + 1
        ? [...names.slice(0, MOST_NAMED), `${number(names.length - MOST_NAMED)} more`]
        : names,
    );
  const quoted = (texts: string[]): string[] => texts.map((text) => `“${text}”`);
  return {
    // Giving a file.
    title: 'Import a file',
    invitation: 'Drop an Excel or CSV file here. You can check everything before it is imported.',
    chooseFile: 'Choose a file',
    expectedColumns: 'Columns that can be imported',
    moreColumns: (columns: number) => `and ${number(columns)} more`,
    required: 'Required',

    // The file.
    pastedRows: 'Pasted rows',
    rows: (rows: number) => count(rows, 'row'),
    anotherFile: 'Change file',
    sheet: 'Sheet',
    reading: 'Reading your file',
    checking: 'Checking every row',
    unreadable: 'This file cannot be read yet',
    whichText: (readings: number): string =>
      readings === 1 ? 'Does this read correctly?' : 'Which of these reads correctly?',
    readsRight: 'This is right',
    whichTextHint: 'Your file does not say how its letters are stored. These words are from it.',
    textReadAs: (name: string) => `Letters are read as ${name}.`,
    noTextReads: 'Otherwise, save the file again as an Excel workbook or as “CSV UTF-8”.',
    otherSheet: 'Are your rows on another sheet?',
    openSheet: (name: string) => `Use the sheet “${name}”`,
    chooseOther: 'Choose another file.',
    fixTheLine: 'Correct that line in your file, and then choose the file again.',
    chosen: (label: string) => `You chose “${label}”.`,
    undo: 'Undo',

    // Matching columns.
    matchTitle: 'Match your columns',
    matchHint: 'Choose the column of your file that goes with each of these.',
    hasHeader: 'The first row has column names',
    importAs: 'Import as',
    fromColumn: 'Column in your file',
    examples: 'Examples',
    sourceFor: (label: string) => `Column for ${label}`,
    noSource: 'Not in my file',
    chooseSource: 'Choose a column',
    numberedColumn: (position: number) => `Column ${number(position)}`,
    noExamples: 'No values',
    useSuggestion: (header: string) => `Use “${header}”`,
    useSuggestions: (suggestions: number) => `Use ${count(suggestions, 'suggestion')}`,
    missing: (labels: string[]) =>
      labels.length === 1
        ? `${some(labels)} is required. Choose its column, or add one to your file.`
        : `${some(labels)} are required. Choose their columns, or add them to your file.`,
    nothingMatched: 'Choose at least one column.',
    matched: (columns: number) => `${count(columns, 'column')} matched.`,
    leftOut: (headers: string[]) => `Not imported: ${some(quoted(headers))}.`,
    changeMatches: 'Change columns',
    next: 'Continue',

    // Questions.
    inColumns: (labels: string[]) => `In ${some(labels)}`,
    whichDate: (example: string) => `Which date is “${example}”?`,
    whichNumber: (example: string) => `Which number is “${example}”?`,
    whichCentury: (example: string) => `Which century are dates like “${example}” in?`,
    whichZone: (example: string) => `Which time zone is “${example}” in?`,
    dayFirst: 'Day first',
    monthFirst: 'Month first',
    yearFirst: 'Year first',
    decimalPoint: 'A point marks the decimals',
    decimalComma: 'A comma marks the decimals',
    years: (first: number, last: number) => `${first} to ${last}`,
    /** `offset` is such as `+01:00`, or empty for UTC itself. */
    zone: (offset: string) => `UTC${offset}`,
    sameAllYear: 'The same all year',
    namedZone: (name: string, offset: string) => `${name} is UTC${offset}`,
    countedDate: 'A date stored as a number',
    noneOfThese: 'None of these',
    noneOfTheseHint: 'List those rows as problems',

    // Checking rows.
    questionsTitle: (questions: number): string =>
      questions === 1 ? 'One question about your file' : 'A few questions about your file',
    unanswered: (questions: number) => `Answer ${count(questions, 'question')} to continue.`,
    allReady: (rows: number) =>
      `${count(rows, 'row')} ${rows === 1 ? 'is' : 'are'} ready to import`,
    someBroken: (broken: number, rows: number) =>
      `${number(broken)} of ${count(rows, 'row')} ${broken === 1 ? 'has a problem' : 'have problems'}`,
    noRows: 'This file has no rows',
    willBeSkipped:
      'Import the others now and fix these later, or fix your file and choose it again.',
    mustBeFixed: 'Fix them in your file, and then choose it again.',
    problemRows: 'Rows with problems',
    firstRows: 'First rows',
    showing: (shown: number, rows: number) => `Showing ${number(shown)} of ${count(rows, 'row')}.`,
    yes: 'Yes',
    no: 'No',
    download: 'Download rows with problems',
    preparing: 'Preparing the download',
    downloadFailed: 'The download could not be made.',
    /** The name of the download, without its extension. */
    problemFile: (fileName: string) => `${fileName} (problems)`,
    lineHeader: 'Line in your file',
    problemHeader: 'What to fix',

    // What a column takes, to explain a value that does not fit it.
    needsValue: (label: string) => `${label} cannot be empty.`,
    needsOneOf: (label: string, values: string[]) =>
      `${label} must be one of: ${values.slice(0, MOST_VALUES).join(', ')}${values.length > MOST_VALUES ? ', …' : '.'}`,
    needsShorterText: (label: string, characters: number) =>
      `${label} can have at most ${count(characters, 'character')}.`,
    needsPlainText: (label: string) =>
      `${label} is too long, or has a character that cannot be stored.`,
    needsWholeNumber: (label: string) => `${label} must be a whole number.`,
    needsNoLeadingZeros: (label: string) => `${label} must be a number with no zeros in front.`,
    needsRange: (label: string, least: string, most: string) =>
      `${label} must be a whole number from ${decimal(least)} to ${decimal(most)}.`,
    needsNumber: (label: string) => `${label} must be a number.`,
    needsDigits: (label: string, before: number, after: number) =>
      `${label} must be a number with at most ${count(before, 'digit')} and ${count(after, 'decimal')}.`,
    needsYesOrNo: (label: string) => `${label} must be yes or no.`,
    needsDate: (label: string) => `${label} must be a date.`,
    needsTime: (label: string) => `${label} must be a time of day.`,
    needsDateAndTime: (label: string) => `${label} must be a date and time.`,
    needsOther: (label: string) => `${label} cannot take this value.`,
    forExample: (example: string) => `Write it like “${example}”.`,
    rowRefused: 'This row cannot be stored.',

    // What was made of some values.
    unitsDropped: (labels: string[], units: string[]) =>
      `${some(labels)} will be imported without ${some(quoted(units))}.`,
    monthsAsDates: (labels: string[]) => `Each month in ${some(labels)} is read as its first day.`,
    errorsAsEmpty: 'Cells that show a spreadsheet error, such as #DIV/0!, will be left empty.',
    formulasAsEmpty:
      'Some formulas were saved with no result, and will be left empty. Open the workbook and save it again to include them.',

    // Confirming.
    confirm: (rows: number) => `Import ${count(rows, 'row')}`,
    cannotConfirm: 'Import',
    willSkip: (rows: number) => `${count(rows, 'row')} will be skipped.`,
    importing: 'Importing…',
    failed: 'The import did not go through.',
    imported: (rows: number) => `${count(rows, 'row')} imported`,
    confirmed: (rows: number) => `${count(rows, 'row')} confirmed`,
    skipped: (rows: number) =>
      `${count(rows, 'row')} with problems ${rows === 1 ? 'was' : 'were'} skipped.`,
    back: 'Back',
    startAgain: 'Import another file',
  };
};
