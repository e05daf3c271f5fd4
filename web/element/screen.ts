import type { Cure, Plan, Schema } from 'typepivot';
import { choiceOf } from './choices.js';
import { isPlan } from './existing.js';
import { Exports } from './exports.js';
import { Lookups } from './lookups.js';
import type { Host } from './mode.js';
import { type Problem, toProblem } from './problem.js';
import type { Review } from './review.js';
import type { Words } from './strings/words.js';

export type Tab = 'sql' | 'contract' | 'rows' | 'changes';
export type Pane = 'columns' | 'firstRows' | 'brokenRows';

/** What is open, typed in or selected on the screen. None of it changes the result. */
export interface ViewState {
  tab: Tab;
  pane: Pane;
  search: string;
  onlyFlagged: boolean;
  /** The page of columns, and that of the rows that break. */
  page: number;
  brokenPage: number;
  /** The column whose editor is open. */
  editing?: string;
  /** The paths of the objects whose members are all listed. */
  expanded: string[];
  showsAllOptions?: boolean;
  /** The file that the user loaded to compare with. */
  earlier?: { fileName: string; tables: (Schema | Plan)[] };
  earlierProblem?: Problem;
}

/** All that the views draw from. */
export class Screen {
  view: ViewState = {
    tab: 'sql',
    pane: 'columns',
    search: '',
    onlyFlagged: false,
    page: 0,
    brokenPage: 0,
    expanded: [],
  };
  readonly exports: Exports;
  readonly lookups: Lookups;

  constructor(
    readonly review: Review,
    readonly host: Host,
    /** Opens the file afresh, and keeps the corrections. */
    readonly reopen: (file: File) => void,
  ) {
    this.exports = new Exports(review, host);
    this.lookups = new Lookups(host.redraw);
  }

  get words(): Words {
    return this.host.words;
  }

  get fileName(): string {
    const { file } = this.review;
    return file instanceof File ? file.name : this.words.review.pastedText;
  }

  /** Takes up what has changed in the element's properties. */
  configure(): void {
    const { dialect, options, definitions } = this.host.element;
    this.lookups.resume();
    this.review.configure({ dialect, options, definitions });
  }

  apply(cure: Cure): void {
    const { review } = this;
    if (cure.convert) review.convertWith(cure.convert);
    if (cure.infer || cure.plan) review.choose(choiceOf(cure, review.schema?.columns ?? []));
  }

  show(change: Partial<ViewState>): void {
    this.view = { ...this.view, ...change };
    this.host.redraw();
  }

  /**
   * Compares the review's file with the table in this one. Returns whether the file was taken:
   * with `ifTable`, one that describes no table is left alone.
   */
  async compareWith(file: File, { ifTable = false } = {}): Promise<boolean> {
    const { review } = this;
    try {
      const input = { file, name: review.tableName };
      const { tables, existing } = await review.worker.call('readEarlier', input);
      // Another file may have been opened meanwhile.
      if (review.isSuspended) return true;
      const earlier = { fileName: file.name, tables };
      this.show({ tab: 'changes', earlier, earlierProblem: undefined });
      if (isPlan(existing)) this.host.element.dialect = existing.dialect;
      this.configure();
      review.choose({ existing });
    } catch (thrown) {
      if (ifTable) return false;
      this.show({ tab: 'changes', earlierProblem: toProblem(thrown) });
    }
    return true;
  }
}
