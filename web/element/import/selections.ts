// All that the customer has said about a file, and the options that it comes to.
import type { Choices, Diagnostic } from 'typepivot';
// By its own path, so that the page gets none of the engine, which belongs in the worker.
import { mergeOptions } from '../../../npm/merge-options.js';
import type { Doubt } from './doubts.js';

/** A cure for the whole file, with what it was for, so that it can be named and undone. */
export interface Fix {
  diagnostic: Diagnostic;
  /** Its place among the diagnostic's cures. */
  at: number;
}

/** `chosen` is the place of the answer that the customer gave. */
export type Question = Doubt & { chosen?: number };

export const isOpen = ({ chosen, assumed }: Question): boolean => (chosen ?? assumed) === undefined;

export class Selections {
  sheet?: string;
  header?: boolean;
  fixes: Fix[] = [];
  /** Undefined takes back what the host's options say, so that the names decide. */
  readonly mapping = new Map<string, string | null | undefined>();
  questions: Question[] = [];

  /** The host's options, with these over them. */
  over(host: Choices): Choices {
    const layers: (object | undefined)[] = [
      { sheet: this.sheet },
      ...this.fixes.map(({ diagnostic, at }) => diagnostic.cures?.[at]?.infer),
      { header: this.header },
      ...this.questions.map(({ column, answers, chosen = -1 }) => {
        const options = answers[chosen]?.options ?? {};
        return Object.keys(options).length > 0 ? { columns: { [column]: options } } : undefined;
      }),
    ];
    const sources = new Map([...Object.entries(host.mapping ?? {}), ...this.mapping]);
    const mapping = [...sources].filter(([, header]) => header !== undefined);
    const merged = layers.reduce<Choices>((below, layer) => mergeOptions(below, layer), host);
    return { ...merged, mapping: Object.fromEntries(mapping) as Choices['mapping'] };
  }

  /** The answers about a column were about the values of its old source. */
  match(column: string, header: string | null | undefined): void {
    this.mapping.set(column, header);
    this.questions = this.questions.filter((question) => question.column !== column);
  }

  forgetColumns(): void {
    this.mapping.clear();
    this.questions = [];
  }

  /** Takes a scan's doubts. An answered question is no longer among them, and stays in its place. */
  ask(doubts: Doubt[]): void {
    const keyOf = ({ topic, column }: Doubt): string => `${topic} ${column}`;
    const fresh = new Map(doubts.map((doubt) => [keyOf(doubt), doubt]));
    const kept = this.questions.flatMap((question) => {
      const doubt = fresh.get(keyOf(question));
      fresh.delete(keyOf(question));
      return question.chosen === undefined ? (doubt ?? []) : question;
    });
    this.questions = [...kept, ...fresh.values()];
  }
}
