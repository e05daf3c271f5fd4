import type { Progress, Schema } from 'typepivot';
import type { Problem } from '../problem.js';

/** What a long operation says on its way. */
export interface Update {
  progress?: Progress;
  preview?: Schema;
  /** A value breaks a declared type. The scan goes on, to count all such values. */
  conflict?: Problem;
}

/** An operation's line to its caller. */
export interface Task {
  signal: AbortSignal;
  report(update: Update): void;
}
