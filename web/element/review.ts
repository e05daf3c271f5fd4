// The state of one review: a file, the user's choices, and what the library makes of them.
import type { Column, ConvertSettings, Plan, Progress, Schema, Type } from 'typepivot';
import type { ReviewOptions, ReviewResult } from './api.js';
import {
  type Correction,
  correctedPaths,
  correctionOf,
  inferOptions,
  layOver,
  NO_CORRECTION,
  planOptions,
  withCorrection,
  withoutCures,
} from './choices.js';
import defaults from './defaults.json';
import { isPlan } from './existing.js';
import { type Lineage, partsByPath, pathOf, pathsWithin } from './members.js';
import { type Outcome, planOutcome } from './outcome.js';
import { type Problem, toProblem } from './problem.js';
import type { WorkerClient } from './worker/client.js';
import type { Update } from './worker/protocol.js';

/** What the host page gives. */
export interface Setting {
  dialect?: string;
  options?: ReviewOptions;
  definitions?: object[];
}

export interface Listener {
  /** Anything that is shown has changed. */
  onUpdate(): void;
  /** The work has ended, with this result. */
  onSettled(result: ReviewResult): void;
}

/** All that a change may replace, so that cancelling its work can bring the rest back. */
interface State {
  choices: ReviewOptions;
  history: ReviewOptions[];
  conversion: ConvertSettings;
  /** What the latest scan was asked, as JSON. */
  scanned?: string;
  inferred?: Schema;
  scanProblem?: Problem;
  conflict?: Problem;
  outcome: Outcome;
  /** The user stopped the work, so some rows have not been checked. */
  cancelled: boolean;
}

export class Review {
  dialects: string[] = [];
  /** Kept from scan to scan, because a corrected column no longer names its source's type. */
  readonly sourceTypes = new Map<string, string>();
  /** Set while the file is being read, and while its rows are being tried against the plan. */
  progress?: Progress;
  /** The user stopped the work that a change had caused, and the change was taken back. */
  tookBack = false;

  #state: State;
  /** The state when the work last ended, and the setting that it was for. */
  #settled?: { state: State; configured?: string };
  #setting: Setting = {};
  /** The setting, as JSON. */
  #configured?: string;
  #scanning?: AbortController;
  #planning?: AbortController;

  constructor(
    readonly file: Blob,
    readonly worker: WorkerClient,
    private readonly listener: Listener,
    choices: ReviewOptions = {},
  ) {
    this.#state = { choices, history: [], conversion: {}, outcome: {}, cancelled: false };
  }

  /** The options that the user has set. */
  get choices(): ReviewOptions {
    return this.#state.choices;
  }

  /** The host's options with the user's over them. */
  get options(): ReviewOptions {
    return layOver(this.#hostOptions, this.choices);
  }

  /** With what the existing table settled, once the plan has caught up with the scan. */
  get schema(): Schema | undefined {
    const { outcome, inferred } = this.#state;
    return (outcome.inferred === inferred && outcome.schema) || inferred;
  }

  get outcome(): Outcome {
    return this.#state.outcome;
  }

  get plan(): Plan | undefined {
    return this.outcome.plan;
  }

  /** The plan, once nothing speaks against using it. */
  get usablePlan(): Plan | undefined {
    return this.busy || this.error ? undefined : this.plan;
  }

  /** The table's name, without a qualifier. */
  get tableName(): string {
    const { table, existing } = this.options;
    const name = table ?? (existing && this.plan?.tableName) ?? this.schema?.table;
    return [name].flat().at(-1) ?? '';
  }

  get dialect(): string {
    const { existing } = this.options;
    return this.#setting.dialect ?? (isPlan(existing) ? existing.dialect : defaults.dialect);
  }

  /** The first value that breaks a declared type, until the user says what to do with such rows. */
  get conflict(): Problem | undefined {
    return this.#state.conflict;
  }

  /** What keeps the file from having a schema that can be used, whatever the dialect. */
  get readingError(): Problem | undefined {
    return this.#state.scanProblem ?? this.conflict ?? this.outcome.question;
  }

  get error(): Problem | undefined {
    return this.readingError ?? this.outcome.problem;
  }

  get cancelled(): boolean {
    return this.#state.cancelled;
  }

  get isScanning(): boolean {
    return this.#scanning !== undefined;
  }

  get isSuspended(): boolean {
    return this.#configured === undefined;
  }

  get busy(): boolean {
    return Boolean(this.#scanning ?? this.#planning);
  }

  get canUndo(): boolean {
    return this.#state.history.length > 0;
  }

  configure(setting: Setting): void {
    // Frameworks assign equal options on each render, and a `change` event leads to a render.
    const json = JSON.stringify(setting);
    if (json === this.#configured) return;
    this.#configured = json;
    this.#setting = setting;
    this.#refresh();
  }

  choose(choice: ReviewOptions): void {
    this.#change(layOver(this.choices, choice));
  }

  /** Sets how the rows are written. */
  convertWith(settings: ConvertSettings): void {
    this.#set({ conversion: { ...this.#state.conversion, ...settings } });
    this.#refresh();
  }

  correct(path: string, change: Correction): void {
    this.#change(withCorrection(this.choices, path, change));
  }

  /** Gives a column or a member another type. How its values are spelled still holds. */
  retype(lineage: Lineage, type: Type): void {
    const path = pathOf(lineage);
    const { bits, unsigned, precision, scale, maxLength, fractionalDigits, ...kept } = withoutCures(
      correctionOf(this.choices, path).options,
    );
    const choices = this.#withoutCorrections(pathsWithin(lineage).slice(1));
    this.#change(withCorrection(choices, path, { options: { ...kept, type }, offset: undefined }));
  }

  /** Whether the user has corrected a column or any of its members. */
  isCorrected(column: Column): boolean {
    const parts = pathsWithin([column]).flatMap((path) =>
      Object.values(correctionOf(this.choices, path)),
    );
    return parts.some((part) => part !== undefined);
  }

  reset(column: Column): void {
    this.#change(this.#withoutCorrections(pathsWithin([column])));
  }

  undo(): void {
    const { history } = this.#state;
    this.#set({ choices: history.at(-1) ?? this.choices, history: history.slice(0, -1) });
    this.#refresh();
  }

  /** Stops the work. What it has found so far stays; with nothing, its cause is taken back. */
  cancel(): void {
    const { conflict, inferred } = this.#state;
    const settled = this.#settled?.configured === this.#configured ? this.#settled : undefined;
    const wasScanning = this.isScanning;
    this.#stopWork();
    if (settled && !conflict) {
      this.tookBack = settled.state.choices !== this.choices;
      this.#state = settled.state;
      this.#settle();
      return;
    }
    // A complete schema is then an earlier scan's, which knows nothing of the latest setting.
    const isOutdated = wasScanning && inferred?.complete && !conflict;
    this.#set({ cancelled: true, inferred: isOutdated ? undefined : inferred });
    void this.#replan();
  }

  /** Drops the work in hand. `configure` takes it up again. */
  suspend(): void {
    this.#configured = undefined;
    if (this.isScanning) this.#set({ scanned: undefined });
    this.#stopWork();
  }

  async scan(): Promise<void> {
    this.#stopWork();
    this.#scanning = new AbortController();
    const { signal } = this.#scanning;
    const request = this.#scanRequest;
    const outcome = { ...this.outcome, question: undefined, problem: undefined };
    this.#set({ scanned: JSON.stringify(request), outcome, cancelled: false });
    this.#set({ scanProblem: undefined, conflict: undefined });
    this.progress = { bytes: 0, rows: 0 };
    this.listener.onUpdate();
    try {
      this.dialects = await this.worker.call('dialects', this.#definitions, { signal });
      const report = (update: Update): void => this.#showUpdate(update);
      const input = { file: this.file, ...request };
      const { schema, conflict } = await this.worker.call('scan', input, { signal, report });
      if (this.#dropStaleCorrections(schema)) return this.scan();
      this.#showSchema(schema);
      this.#set({ conflict });
    } catch (thrown) {
      if (signal.aborted) return;
      const scanProblem = toProblem(thrown);
      // After a bad correction the columns stay, so that it can be put right where it was made.
      const keepsColumns = correctedPaths(this.choices).length > 0 && !scanProblem.line;
      const inferred = keepsColumns ? this.#state.inferred : undefined;
      this.#set({ scanProblem, inferred, conflict: undefined });
    }
    this.#scanning = this.progress = undefined;
    await this.#replan();
  }

  get #hostOptions(): ReviewOptions {
    return this.#setting.options ?? {};
  }

  get #definitions(): object[] {
    return this.#setting.definitions ?? [];
  }

  /** All that a scan depends on, apart from the file. */
  get #scanRequest() {
    const options = inferOptions(this.#hostOptions, this.choices);
    return { options, existing: this.options.existing };
  }

  #set(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
  }

  #change(choices: ReviewOptions): void {
    this.#set({ choices, history: [...this.#state.history, this.choices] });
    this.#refresh();
  }

  #withoutCorrections(paths: string[]): ReviewOptions {
    return paths.reduce(
      (choices, path) => withCorrection(choices, path, NO_CORRECTION),
      this.choices,
    );
  }

  /** Another delimiter or header gives other columns. Returns whether any correction lost its own. */
  #dropStaleCorrections({ columns }: Schema): boolean {
    const present = partsByPath(columns);
    const stale = correctedPaths(this.choices).filter((path) => !present.has(path));
    if (stale.length > 0) this.#set({ choices: this.#withoutCorrections(stale) });
    return stale.length > 0;
  }

  #refresh(): void {
    if (this.isSuspended) return;
    this.tookBack = false;
    const isScanned = JSON.stringify(this.#scanRequest) === this.#state.scanned;
    void (isScanned ? this.#replan() : this.scan());
  }

  #stopWork(): void {
    this.#scanning?.abort();
    this.#planning?.abort();
    this.#scanning = this.#planning = this.progress = undefined;
  }

  #showSchema(inferred: Schema): void {
    this.#set({ inferred });
    for (const { name, physicalType } of inferred.columns) {
      if (physicalType) this.sourceTypes.set(name, physicalType);
    }
  }

  #showUpdate({ progress, preview, conflict }: Update): void {
    this.progress = progress ?? this.progress;
    if (conflict) this.#set({ conflict });
    if (preview && !preview.complete) {
      this.#showSchema(preview);
      void this.#replan();
    }
    this.listener.onUpdate();
  }

  async #replan(): Promise<void> {
    this.#planning?.abort();
    this.#planning = new AbortController();
    const { signal } = this.#planning;
    const { file, worker, choices, dialect, isScanning, cancelled } = this;
    const { inferred, scanProblem, conflict, conversion } = this.#state;
    const options = planOptions(this.#hostOptions, choices);
    const report = (update: Update): void => this.#showUpdate(update);
    this.listener.onUpdate();
    let outcome: Outcome = {};
    try {
      if (inferred && !scanProblem) {
        this.dialects = await worker.call('dialects', this.#definitions, { signal });
        outcome = await planOutcome(
          worker,
          { schema: inferred, dialect, options },
          choices,
          signal,
        );
      }
      // What the first rows leave open, a later one may settle.
      if (isScanning) outcome.question = undefined;
      if (outcome.plan && !isScanning && !conflict && !outcome.question) {
        this.#set({ outcome: { ...outcome, rows: this.outcome.rows } });
        const tries = Boolean(inferred?.complete) && !cancelled;
        const input = { file, plan: outcome.plan, options: conversion, tries };
        this.listener.onUpdate();
        outcome.rows = await worker.call('readyRows', input, { signal, report });
      }
    } catch (thrown) {
      if (signal.aborted) return;
      outcome.problem = toProblem(thrown);
    }
    this.#set({ outcome });
    this.#planning = undefined;
    if (this.isScanning) this.listener.onUpdate();
    else this.#settle();
  }

  #settle(): void {
    this.progress = undefined;
    this.#settled = { state: this.#state, configured: this.#configured };
    this.listener.onUpdate();
    this.listener.onSettled({
      file: this.file,
      schema: this.schema ?? null,
      plan: this.usablePlan ?? null,
      error: this.error ?? null,
    });
  }
}
