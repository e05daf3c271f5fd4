import { diff, matchTables, type Schema, type SchemaDiff } from 'typepivot';
import type { Arguments } from '../arguments.js';
import type { Command } from '../command.js';
import { dialectNamed } from '../declarations.js';
import { badUsage, EXIT } from '../failure.js';
import { CONTRACT_TABLE, DIALECT_FILE, FROM, INFERRING, outputGroup, READING } from '../flags.js';
import { asJson, counted, layOut } from '../layout.js';
import { chosenFormat, finish, openOutputs } from '../output.js';
import { loadSchemas, openFiles, type Sources, soleFile } from '../schemas.js';
import { note, warn } from '../terminal.js';

const FORMATS = ['text', 'md', 'json'] as const;
const BUMPS = ['none', 'patch', 'minor', 'major'] as const;

/** A table that only one side has is scored as a column would be. */
function wholeTable(table: string, kind: 'added' | 'removed'): SchemaDiff {
  const severity = kind === 'added' ? 'minor' : 'major';
  const reason = `The table is ${kind}.`;
  return { bump: severity, changes: [{ column: table, kind, severity, reason }] };
}

/** Pairs the tables of two contracts by name. Each change then names its table too. */
async function diffTables(before: Schema[], after: Schema[]): Promise<SchemaDiff> {
  const parts: SchemaDiff[] = [];
  const successors = await matchTables(
    after,
    before.map(({ table }) => table),
  );
  for (const [position, old] of before.entries()) {
    const current = successors[position]?.[0];
    const part = current ? await diff(old, current) : wholeTable(old.table, 'removed');
    if (current) for (const change of part.changes) change.column = `${old.table}.${change.column}`;
    parts.push(part);
  }
  const kept = new Set(successors.flat());
  for (const table of after) {
    if (!kept.has(table)) parts.push(wholeTable(table.table, 'added'));
  }
  return {
    bump: BUMPS.findLast((bump) => parts.some((part) => part.bump === bump)) ?? 'none',
    changes: parts.flatMap(({ changes }) => changes),
  };
}

function diffReport({ bump, changes }: SchemaDiff, format: 'text' | 'md'): string {
  const table = [['Column', 'Severity', 'Change', 'Before', 'After', 'Reason']];
  for (const { column, severity, kind, before = '', after = '', reason } of changes) {
    table.push([column, severity, kind.replaceAll('_', ' '), before, after, reason]);
  }
  const title = changes.length ? `${counted(changes.length, 'change')}: ${bump}` : 'No changes';
  return layOut({ title, table }, format);
}

async function readSide(args: Arguments, sources: Sources): Promise<Schema[]> {
  const schemas = await loadSchemas(args, sources);
  for (const { warnings } of schemas) warn(warnings, soleFile(sources));
  return schemas;
}

/** `typepivot schema diff` */
export const diffCommand: Command = {
  name: 'schema diff',
  summary: 'Score the changes between two schemas',
  usage: 'OLD NEW [options]',
  description: `Scores each change as patch, minor or major. OLD and NEW each hold rows, an ODCS
contract, a stored schema or plan, a registry reply or, with --from, a column list.`,
  examples: ['orders.odcs.yaml today.csv', 'old.odcs.yaml new.odcs.yaml --fail-on major'],
  groups: [
    {
      title: 'Comparing',
      flags: [
        {
          name: 'fail-on',
          value: BUMPS.slice(1),
          help: 'Exit with 3 on such a change, or a worse one',
        },
        CONTRACT_TABLE,
        FROM,
        DIALECT_FILE,
      ],
    },
    READING,
    INFERRING,
    outputGroup(FORMATS),
  ],

  async run(args) {
    if (args.positionals.length !== 2) throw badUsage('Name two files: the old and the new.');
    const from = await dialectNamed(args.text('from'));
    const sides: Sources[] = [];
    for (const path of args.positionals) {
      const lists = from ? 'are documents' : 'are rows';
      sides.push(await openFiles([path], lists, { rows: [], stored: [], from }));
    }
    const outputs = await openOutputs(args);
    const before = await readSide(args, sides[0] as Sources);
    const after = await readSide(args, sides[1] as Sources);
    const result =
      before.length === 1 && after.length === 1
        ? await diff(before[0] as Schema, after[0] as Schema)
        : await diffTables(before, after);

    const limit = BUMPS.indexOf((args.text('fail-on') ?? 'none') as SchemaDiff['bump']);
    const isFailed = limit > 0 && BUMPS.indexOf(result.bump) >= limit;
    if (isFailed) process.exitCode = EXIT.changed;
    const format = chosenFormat(args, FORMATS);
    const text = format === 'json' ? asJson([result]) : diffReport(result, format);
    await finish(outputs, text);
    if (isFailed) note(`Failing, because the change is ${result.bump}.`);
  },
};
