import type { Cure, Plan, Schema } from 'typepivot';
import { choiceOf } from './choices.js';
import { Exports } from './exports.js';
import type { Host } from './mode.js';
import type { Problem } from './problem.js';
import type { Review } from './review.js';
import type { Words } from './strings/words.js';

export type Tab = 'SQL' | 'Contract' | 'Rows' | 'Changes';

/** What is open, typed in or selected on the screen. None of it changes the result. */
export interface ViewState {
  tab: Tab;
  search: string;
  onlyFlagged: boolean;
  page: number;
  /** The column whose editor is open. */
  editing?: string;
  showsAllOptions?: boolean;
  /** The file that the user loaded to compare with. */
  earlier?: { fileName: string; tables: (Schema | Plan)[] };
  earlierProblem?: Problem;
}

/** All that the views draw from. */
export class Screen {
  view: ViewState = { tab: 'SQL', search: '', onlyFlagged: false, page: 0 };
  readonly exports: Exports;

  constructor(
    readonly review: Review,
    readonly host: Host,
  ) {
    this.exports = new Exports(review, host.redraw);
  }

  get words(): Words {
    return this.host.words;
  }

  apply(cure: Cure): void {
    if (cure.convert) this.exports.choose(cure.convert);
    if (cure.infer || cure.plan) this.review.choose(choiceOf(cure));
  }

  show(change: Partial<ViewState>): void {
    this.view = { ...this.view, ...change };
    this.host.redraw();
  }
}
