// All that the element says: its own English, with the host's replacements over it.
import type { Code, Cure, Diagnostic } from 'typepivot';
import { type Format, formatFor } from '../format.js';
import { commonStrings } from './common.js';
import { importStrings } from './import.js';
import { reviewStrings } from './review.js';

/** Fixed text, or a function that gives it. One that gives undefined leaves the default. */
type Text<About extends unknown[]> = string | ((...about: About) => string | undefined);

/** Replacements for what the library says under one code. */
export interface DiagnosticStrings {
  message?: Text<[diagnostic: Diagnostic]>;
  hint?: Text<[diagnostic: Diagnostic]>;
  /** The label of each of its cures. */
  cure?: Text<[cure: Cure, diagnostic: Diagnostic]>;
}

/** What both screens say. */
export type CommonStrings = ReturnType<typeof commonStrings>;
/** What the review screen says. */
export type ReviewStrings = ReturnType<typeof reviewStrings>;
/** What the import screen says. */
export type ImportStrings = ReturnType<typeof importStrings>;

/** Replacements for any of the element's text. Text with a value in it is a function. */
export interface Strings {
  common?: Partial<CommonStrings>;
  review?: Partial<ReviewStrings>;
  import?: Partial<ImportStrings>;
  diagnostics?: { [Name in Code]?: DiagnosticStrings };
}

function textOf<About extends unknown[]>(text: Text<About> | undefined, ...about: About) {
  return typeof text === 'function' ? text(...about) : text;
}

/** A key that a translation has as undefined keeps its default. */
function replaced<Group extends object>(defaults: Group, own: Partial<Group> = {}): Group {
  const given = Object.entries(own).filter(([, text]) => text !== undefined);
  return { ...defaults, ...Object.fromEntries(given) };
}

export class Words {
  readonly format: Format;
  readonly common: CommonStrings;
  readonly review: ReviewStrings;
  readonly import: ImportStrings;

  constructor(
    locale: string | undefined,
    private readonly strings: Strings = {},
  ) {
    this.format = formatFor(locale);
    this.common = replaced(commonStrings(this.format), strings.common);
    this.review = replaced(reviewStrings(this.format), strings.review);
    this.import = replaced(importStrings(this.format), strings.import);
  }

  /** A diagnostic to show: with the host's message, hint and labels, where it has any. */
  diagnostic<Shown extends Diagnostic>(diagnostic: Shown): Shown {
    const own = this.strings.diagnostics?.[diagnostic.code];
    if (!own) return diagnostic;
    return {
      ...diagnostic,
      message: textOf(own.message, diagnostic) ?? diagnostic.message,
      hint: textOf(own.hint, diagnostic) ?? diagnostic.hint,
      cures: diagnostic.cures?.map((cure) => ({
        ...cure,
        label: textOf(own.cure, cure, diagnostic) ?? cure.label,
      })),
    };
  }
}
