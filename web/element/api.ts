import type {
  Choices,
  ColumnOptions,
  Diagnostic,
  DialectDefinition,
  DialectName,
  Plan,
  PlanColumnOptions,
  PlanSettings,
  Schema,
  StoredInferOptions,
} from 'typepivot';
import type { Strings } from './strings/words.js';

export type {
  CommonStrings,
  DiagnosticStrings,
  ImportStrings,
  ReviewStrings,
  Strings,
} from './strings/words.js';

/** The options of `infer` and of `plan`, in one object. What the user chooses wins over them. */
export type ReviewOptions = Omit<StoredInferOptions, 'table' | 'columns'> &
  Omit<PlanSettings, 'columns'> & {
    columns?: Record<string, ColumnOptions & PlanColumnOptions>;
    existing?: Plan | Schema;
  };

/** Where a review or an import stands. */
export interface ReviewResult {
  file: Blob | null;
  schema: Schema | null;
  /** Null while there is an error, so a plan that is here can be used. */
  plan: Plan | null;
  error: Diagnostic | null;
  /** In import mode, while there is a plan: the options of `infer` that a server replays. */
  choices?: Choices;
}

/** What a customer has confirmed in import mode. */
export interface Confirmation {
  file: Blob;
  /** Send these as JSON beside the file, and read them on the server with `readChoices`. */
  choices: Choices;
  /** How many rows will be imported. */
  rows: number;
  /** How many rows have problems, and will be left out. */
  skipped: number;
  /**
   * Shows the import as under way until the promise settles. If it gives text, that is shown as the
   * outcome. If it rejects, so is the error's message, and the customer can try again. Call it
   * before the listener returns or awaits.
   */
  waitUntil(promise: PromiseLike<unknown>): void;
}

/** The events of `<type-pivot>`. */
export interface TypePivotEventMap extends Omit<HTMLElementEventMap, 'change'> {
  /** Work has begun that will end in a `change`. Until then the result has only its file. It bubbles. */
  start: CustomEvent<ReviewResult>;
  /** The review has settled on a new result. It bubbles. */
  change: CustomEvent<ReviewResult>;
  /** In import mode, the customer has pressed the button that imports. It bubbles. */
  confirm: CustomEvent<Confirmation>;
}

/** `<type-pivot>`: review a file's column types and take away the SQL, or import it into a table. */
export interface TypePivotElement extends HTMLElement {
  /** A table, as `describe` gives it. With one, the element is the import screen for customers. */
  into: Schema | undefined;
  /** In import mode, what to call the table's columns. Default: their names, spelled out. */
  labels: Record<string, string> | undefined;
  /** The target. It follows the user's choice. Default: an existing plan's, or else PostgreSQL. */
  dialect: DialectName | undefined;
  /** Assign a new object to change them. */
  options: ReviewOptions | undefined;
  /** Dialect definitions to offer beside the built-in ones, as `registerDialect` takes them. */
  definitions: DialectDefinition[] | undefined;
  /** How numbers and dates are written. Default: the nearest `lang`, or else the browser's. */
  locale: string | undefined;
  /** Replacements for any of the element's text. Assign a new object to change them. */
  strings: Strings | undefined;
  /** What the last `start` or `change` event carried. */
  readonly result: ReviewResult;
  /** True while work is in hand that will replace `result`. */
  readonly busy: boolean;
  /** Starts a review, as if the user had chosen this file. A string is content. */
  open(data: Blob | string): void;
  /** Forgets the file and the corrections. */
  clear(): void;
  addEventListener<Name extends keyof TypePivotEventMap>(
    type: Name,
    listener: (this: TypePivotElement, event: TypePivotEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'type-pivot': TypePivotElement;
  }
}
