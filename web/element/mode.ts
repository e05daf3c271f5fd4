// How the element and the screen that it shows for a file speak to each other.
import type { ReviewResult, TypePivotElement } from './api.js';
import type { Words } from './strings/words.js';
import type { WorkerClient } from './worker/client.js';

/** What the element gives a mode. */
export interface Host {
  readonly element: TypePivotElement;
  readonly worker: WorkerClient;
  /** Read it at each use: it is a new object once the locale or the strings change. */
  readonly words: Words;
  /** Something that is shown has changed. If `busy` has become true, the page is told. */
  redraw(): void;
  /** The work has ended, with this result. */
  settle(result: ReviewResult): void;
}

/** The work on one file, and its screen. */
export interface Mode {
  /** True while work is in hand that will end in `Host.settle`. */
  readonly busy: boolean;
  /** What a screen reader hears. */
  readonly status: string;
  /** Starts the work, or takes up what has changed in the element's properties. */
  configure(): void;
  /** Drops the work in hand. `configure` takes it up again. */
  suspend(): void;
  /** Whether it has a use of its own for a dropped file, which is then not opened. */
  takes?(dropped: File): Promise<boolean>;
  view(): unknown;
}
