// The state of one import: a file, what the customer has said, and what the library makes of them.
import type { Choices, Code, Diagnostic, FileShape, Plan, Schema } from 'typepivot';
import { beyondChoices } from '../../../npm/choices.js';
import type { ReviewResult, TypePivotElement } from '../api.js';
import defaults from '../defaults.json';
import type { Host } from '../mode.js';
import { type Problem, toProblem } from '../problem.js';
import type { Task, Update } from '../worker/protocol.js';
import type { GridRow } from '../worker/rows.js';
import { type Field, fieldsOf, labelledTable, type TableSetting } from './fields.js';
import { Matches } from './matches.js';
import { type Fix, isOpen, type Question, Selections } from './selections.js';

const ROWS_SHOWN = { first: 20, broken: 100 };
const TOO_FEW_MATCHES = new Set<Code>(['no_source', 'no_columns']);

export type Setting = TableSetting & Pick<TypePivotElement, 'dialect' | 'definitions'>;

/** What a pass over every row has found. */
export interface Checked {
  plan: Plan;
  first: GridRow[];
  broken: GridRow[];
  good: number;
  bad: number;
}

/** Those of the host's options that a server can replay. */
function choicesAmong(options: object): Choices {
  const isChoice = ([name, value]: [string, unknown]) => !beyondChoices({ [name]: value });
  return Object.fromEntries(Object.entries(options).filter(isChoice));
}

export class Session {
  selections = new Selections();
  fields: Field[] = [];
  /** Undefined until the file's columns are known. */
  step?: 'match' | 'check';
  schema?: Schema;
  matches?: Matches;
  checked?: Checked;
  /** What keeps the file from being read. */
  problem?: Problem;
  /** For a problem with the encoding: some of the file's words, in each encoding worth offering. */
  samples?: Map<string, string>;
  /** Set while work is in hand. `share` goes from 0 to 1 in each stage. */
  work?: { stage: 'reading' | 'checking'; share: number; controller: AbortController };

  /** The setting that the work is for, as JSON. */
  #configured?: string;
  /** Kept through a failed scan, so that another sheet can still be chosen. */
  #shape?: FileShape;

  constructor(
    readonly file: Blob,
    private setting: Setting,
    private readonly host: Host,
  ) {}

  get sheet(): string | undefined {
    return this.selections.sheet ?? this.#shape?.sheet;
  }

  /** The sheets to choose from. */
  get sheetNames(): string[] {
    return (this.#shape?.sheets ?? [])
      .filter(({ name, hidden, hasData }) => name === this.sheet || (hasData && !hidden))
      .map(({ name }) => name);
  }

  /** Whether rows with problems may be left out, or must be fixed first. */
  get canSkipRows(): boolean {
    return this.setting.options?.conflictPolicy !== 'fail';
  }

  /** What a server replays. Undefined until the file can be imported. */
  get choices(): Choices | undefined {
    const { checked, matches, work } = this;
    if (work || !matches || !checked?.good || (checked.bad && !this.canSkipRows)) return undefined;
    const options = this.#options;
    // Every match is spelled out, so that the server loads what the screen has shown.
    const shown = Object.fromEntries(matches.all.map(({ name, from }) => [name, from]));
    return {
      ...options,
      mapping: { ...options.mapping, ...shown },
      ...(checked.bad > 0 && { conflictPolicy: 'quarantine' }),
    };
  }

  configure(setting: Setting): void {
    // Frameworks assign equal values on each render, and an event leads to a render.
    const json = JSON.stringify(setting);
    if (json === this.#configured) return;
    if (JSON.stringify(setting.into) !== JSON.stringify(this.setting.into)) this.#startOver();
    this.#configured = json;
    this.setting = setting;
    this.fields = fieldsOf(setting);
    void this.#run();
  }

  suspend(): void {
    if (this.work) this.#configured = undefined;
    this.work?.controller.abort();
    this.work = undefined;
  }

  chooseSheet(sheet: string): void {
    this.#startOver();
    this.selections.sheet = sheet;
    void this.#run();
  }

  chooseHeader(header: boolean): void {
    this.selections.header = header;
    this.selections.forgetColumns();
    void this.#run();
  }

  fix(fix: Fix): void {
    this.selections.fixes.push(fix);
    // A large file takes a while, and its old error must not invite a second press.
    this.problem = undefined;
    void this.#run();
  }

  undo(fix: Fix): void {
    this.selections.fixes = this.selections.fixes.filter((other) => other !== fix);
    void this.#run();
  }

  /** A column of the file has one place, so it leaves the one that it had. */
  match(pairs: [column: string, header: string | null][]): void {
    for (const [column, header] of pairs) {
      const earlier = this.matches?.made.find(({ from }) => from === header);
      if (earlier) this.selections.match(earlier.name, null);
      this.selections.match(column, header);
    }
    this.checked = undefined;
    if (this.schema) this.#show(this.schema);
    void this.#run();
  }

  answer(questions: Question[], chosen: number): void {
    for (const question of questions) question.chosen = chosen;
    void this.#run();
  }

  get #options(): Choices {
    const { into, options } = this.setting;
    const { conflictPolicy, ...host } = choicesAmong(options ?? {});
    const chosen = this.selections.over(host);
    // A header with a constant's name is not imported, so its values must not be checked.
    const constants = (into.columns ?? []).flatMap(({ name }) =>
      Object.hasOwn(options?.constants ?? {}, name) ? [[name, null]] : [],
    );
    return { ...chosen, mapping: { ...chosen.mapping, ...Object.fromEntries(constants) } };
  }

  #startOver(): void {
    this.selections = new Selections();
    this.step = this.schema = this.matches = this.checked = this.problem = undefined;
  }

  #show(schema: Schema): void {
    this.schema = schema;
    this.#shape = schema.file;
    this.problem = undefined;
    const { mapping } = this.#options;
    // The order is settled once, so that no row moves while the customer works on the list.
    if (!this.step) this.fields = new Matches(fieldsOf(this.setting), schema, mapping).inWorkOrder;
    this.matches = new Matches(this.fields, schema, mapping);
    if (!this.matches.areEnough) this.step = 'match';
    this.step ??= this.matches.areComplete ? 'check' : 'match';
  }

  async #run(): Promise<void> {
    this.work?.controller.abort();
    const work: Session['work'] = { stage: 'reading', share: 0, controller: new AbortController() };
    const { signal } = work.controller;
    const report = ({ progress, preview }: Update): void => {
      if (progress) work.share = progress.bytes / (progress.totalBytes ?? this.file.size);
      if (preview) this.#show(preview);
      this.host.redraw();
    };
    this.work = work;
    this.host.redraw();
    let error: Diagnostic | undefined;
    try {
      error = await this.#readAndCheck({ signal, report });
    } catch (thrown) {
      const problem = toProblem(thrown);
      const samples = await this.#samplesFor(problem);
      if (signal.aborted) return;
      if (this.#dropsStaleMatch(problem)) return this.#run();
      this.samples = samples;
      // Too few matches are no fault of the file: they are what the step for matching is about.
      const needsMatches = TOO_FEW_MATCHES.has(problem.code) && this.matches?.areEnough === false;
      this.problem = needsMatches ? undefined : problem;
      this.#shape = problem.file ?? this.#shape;
      this.checked = undefined;
      error = problem;
    }
    this.work = undefined;
    this.host.redraw();
    this.host.settle(this.#result(error));
  }

  /** Returns what stands in the way of the import, if anything does. */
  async #readAndCheck(task: Task): Promise<Diagnostic | undefined> {
    const { file, setting } = this;
    const { worker } = this.host;
    const { signal } = task;
    await worker.call('dialects', setting.definitions ?? [], { signal });
    const dialect = setting.dialect ?? setting.into.sourceDialect ?? defaults.dialect;
    const { schema, doubts } = await worker.call(
      'scanInto',
      { file, dialect, options: { ...this.#options, into: labelledTable(setting) } },
      task,
    );
    this.selections.ask(doubts);
    this.#show(schema);

    const options = { constants: setting.options?.constants };
    const plan = await worker.call('plan', { schema, dialect, options }, { signal });
    const open = this.selections.questions.find(isOpen);
    if (open || !this.matches?.areEnough) {
      this.checked = undefined;
      return open?.warning ?? schema.warnings.find(({ code }) => code === 'column_not_loaded');
    }

    Object.assign(this.work ?? {}, { stage: 'checking', share: 0 });
    const first = await worker.call(
      'firstRows',
      { file, plan, limit: ROWS_SHOWN.first },
      { signal },
    );
    const page = { file, plan, skip: 0, limit: ROWS_SHOWN.broken };
    const { rows: broken, total: bad } = await worker.call('brokenRows', page, task);
    this.checked = { plan, first, broken, good: schema.rows - bad, bad };
    return broken[0]?.misfits[0] ?? schema.warnings.find(({ code }) => code === 'no_rows');
  }

  async #samplesFor({ cures = [] }: Problem): Promise<Session['samples']> {
    const encodings = cures.flatMap(({ infer }) => infer?.encoding ?? []);
    if (encodings.length < 2) return undefined;
    // Without them, each encoding is shown by the line that its cure has.
    return this.host.worker
      .call('textSamples', { file: this.file, encodings })
      .catch(() => undefined);
  }

  /** A match may name a header that is gone: one from the host's options, or from before a fix. */
  #dropsStaleMatch({ code, column = '' }: Problem): boolean {
    const isStale =
      code === 'unknown_column' && typeof this.#options.mapping?.[column] === 'string';
    if (isStale) this.selections.match(column, undefined);
    return isStale;
  }

  #result(obstacle: Diagnostic | undefined): ReviewResult {
    const { file, choices, checked } = this;
    const schema = (!this.problem && this.schema) || null;
    if (!choices || !checked) return { file, schema, plan: null, error: obstacle ?? null };
    // A plan that sets rows aside needs a callback for them, so it does that only if there are any.
    const conflictPolicy = choices.conflictPolicy ?? 'fail';
    const plan = { ...checked.plan, schema: { ...checked.plan.schema, conflictPolicy } };
    return { file, schema, plan, error: null, choices };
  }
}
