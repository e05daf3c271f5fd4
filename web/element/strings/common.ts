// What both modes say.
import type { Format } from '../format.js';

export const commonStrings = ({ count, number }: Format) => ({
  dropHere: 'Drop to read this file',
  stillWorking: 'The file is still being checked.',
  cancel: 'Cancel',
  previous: 'Previous',
  next: 'Next',
  pageRange: (first: number, last: number, total: number) =>
    `${number(first)}–${number(last)} of ${number(total)}`,

  // The grid of rows.
  line: 'Line',
  doesNotFit: 'Does not fit:',
  emptyCell: 'empty',
  columnsNotShown: (columns: number) => `${count(columns, 'more column')} not shown.`,
});
