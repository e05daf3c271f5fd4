// What the views ask of the worker while they draw.
import { type Problem, toProblem } from './problem.js';

export interface Answer<Value> {
  /** Until the answer is in, this is the one to the question before. */
  value?: Value;
  problem?: Problem;
  isPending: boolean;
}

interface Lookup {
  inputs: unknown[];
  answer: Answer<unknown>;
  controller: AbortController;
}

/** Keeps the latest answer under each name, so that a view can ask each time that it draws. */
export class Lookups {
  readonly #latest = new Map<string, Lookup>();
  #isPaused = false;

  constructor(private readonly onAnswer: () => void) {}

  /** Calls `load` if any of `inputs` has changed. */
  ask<Value>(
    name: string,
    inputs: unknown[],
    load: (signal: AbortSignal) => Promise<Value>,
  ): Answer<Value> {
    const last = this.#latest.get(name);
    const known = last?.answer as Answer<Value> | undefined;
    if (known && inputs.every((input, at) => input === last?.inputs[at])) return known;
    const pending = { value: known?.value, isPending: true };
    if (this.#isPaused) return pending;

    last?.controller.abort();
    const lookup: Lookup = { inputs, answer: pending, controller: new AbortController() };
    const { signal } = lookup.controller;
    const answer = (found: Omit<Answer<Value>, 'isPending'>): void => {
      if (signal.aborted) return;
      lookup.answer = { ...found, isPending: false };
      this.onAnswer();
    };
    this.#latest.set(name, lookup);
    load(signal).then(
      (value) => answer({ value }),
      (thrown) => answer({ problem: toProblem(thrown) }),
    );
    return pending;
  }

  /** Drops the work in hand, and starts none until `resume`. */
  pause(): void {
    this.#isPaused = true;
    for (const { controller } of this.#latest.values()) controller.abort();
    this.#latest.clear();
  }

  resume(): void {
    this.#isPaused = false;
  }
}
