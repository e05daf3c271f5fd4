// Writes docs/types/<dialect>.md, and the table in docs/dialects.md, from the built package.
// With --check it writes nothing, and fails if a page is out of date.
import { parseArgs } from 'node:util';
import { dialects, infer, plan, typeTable } from 'typepivot';
import { ANALYSED, EXECUTED, LOADED, SLOW } from '../tests/engines/levels.mjs';
import { textOf, writeGenerated } from './generated.mjs';
import { grouped, limitsOf, UNITS } from './type-words.mjs';

/** @type {[string, import('typepivot').Dimensions & { type: import('typepivot').Type }][]} */
const EXAMPLE_COLUMNS = [
  ['boolean', { type: 'boolean' }],
  ['integer, 16 bits', { type: 'integer', bits: 16 }],
  ['integer, 64 bits', { type: 'integer', bits: 64 }],
  ['integer, 64 bits, unsigned', { type: 'integer', bits: 64, unsigned: true }],
  ['decimal, 12 digits, scale 2', { type: 'decimal', precision: 12, scale: 2 }],
  ['decimal, 50 digits, scale 20', { type: 'decimal', precision: 50, scale: 20 }],
  ['float, 64 bits', { type: 'float', bits: 64 }],
  ['string', { type: 'string' }],
  ['string, 100 characters', { type: 'string', maxLength: 100 }],
  ['uuid', { type: 'uuid' }],
  ['binary', { type: 'binary' }],
  ['date', { type: 'date' }],
  ['time, microseconds', { type: 'time', fractionalDigits: 6 }],
  ['timestamp, microseconds', { type: 'timestamp', fractionalDigits: 6 }],
  ['timestamp, nanoseconds', { type: 'timestamp', fractionalDigits: 9 }],
  ['timestamptz, microseconds', { type: 'timestamptz', fractionalDigits: 6 }],
  ['json', { type: 'json' }],
];

/** @param {string} text */
const code = (text) => `\`${text}\``;

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** @param {string} dialect */
const definitionOf = (dialect) => JSON.parse(textOf(`src/dialect/definitions/${dialect}.json`));

/** @param {string} dialect */
async function vocabularyTable(dialect) {
  const rows = (await typeTable(dialect)).map(({ type, aliases, logicalType, meaning, holds }) => [
    code(type),
    aliases.map(code).join(', '),
    logicalType,
    meaning ? `${holds.type} (${meaning})` : holds.type,
    limitsOf(holds),
  ]);
  return table(['Type', 'Aliases', 'Logical type', 'Portable type', 'Limits'], rows);
}

/** @param {string} dialect */
async function targetTable(dialect) {
  const contract = { columns: Object.fromEntries(EXAMPLE_COLUMNS) };
  const { columns } = await plan(await infer(null, { contract }), dialect);
  return table(
    ['Declared column', 'Lands as'],
    columns.map(({ name, targetType }) => [name, code(targetType)]),
  );
}

/** @param {string} dialect */
async function typePage(dialect) {
  return `<!-- Written by \`npm run docs:types\` from src/dialect/definitions/${dialect}.json. -->

# ${definitionOf(dialect).title} types

The dialect's name is ${code(dialect)}. [Dialects](../dialects.md) has its other limits.

## As a target

What a nullable column becomes when it is declared and no rows are read. Rows can call for a wider type.

${await targetTable(dialect)}

## Vocabulary

A type that takes arguments is shown at its largest. One that is source only is read, and never written.

${await vocabularyTable(dialect)}
`;
}

/** @param {string} dialect */
function levelOf(dialect) {
  if ([...EXECUTED, ...LOADED].includes(dialect)) return 'executed';
  if (SLOW.includes(dialect)) return 'executed with `--slow`';
  return ANALYSED.includes(dialect) ? 'analysed' : 'syntax-checked';
}

/** @param {string} dialect */
function overviewRow(dialect) {
  const { title, aliases = [], limits, identifiers } = definitionOf(dialect);
  const nameLength = identifiers.columns?.maxLength;
  const unit = UNITS[/** @type {keyof typeof UNITS} */ (identifiers.lengthUnit ?? 'characters')];
  return [
    `[${title}](types/${dialect}.md)`,
    [dialect, ...aliases].map(code).join(', '),
    limits?.columns ? grouped(limits.columns) : '',
    nameLength ? `${nameLength} ${unit}` : '',
    levelOf(dialect),
  ];
}

/** @param {string[]} names */
function overviewPage(names) {
  const header = ['System', 'Names', 'Most columns', 'Longest column name', 'Its DDL is'];
  const overview = table(header, names.map(overviewRow));
  return textOf('docs/dialects.md').replace(/^\| System \|.*(\n\|.*)*/m, () => overview);
}

const { values: flags } = parseArgs({ options: { check: { type: 'boolean' } } });
const names = await dialects();
const pages = new Map([['docs/dialects.md', overviewPage(names)]]);
for (const dialect of names) pages.set(`docs/types/${dialect}.md`, await typePage(dialect));

const command = 'npm run build && npm run docs:types';
writeGenerated(Object.fromEntries(pages), { check: flags.check, command });
