// Inputs that give diagnostics with cures, and one way to run them all.
import { readdirSync, readFileSync } from 'node:fs';
import { convert, describe, infer, mergeOptions, plan, TypePivotError } from 'typepivot';
import { workbookOf } from './workbooks.mjs';

const root = new URL('../../', import.meta.url);

const filesIn = (folder) =>
  readdirSync(new URL(folder, root))
    .filter((name) => /(?<!cases|\.gen)\.(csv|tsv|jsonl?)$/.test(name))
    .map((name) => [name, { data: readFileSync(new URL(`${folder}/${name}`, root)) }]);

const rows = (count, row) => Array.from({ length: count }, (_, at) => `${row(at)}\n`).join('');
const NUMBERS = rows(200, (at) => `${at},${at}`);
const HUGE = `id,big,other\n1,${'9'.repeat(50)}.5,${'8'.repeat(50)}.5\n`;
const INSTANTS = 'id,at,seen\n1,2025-10-26T00:30:00+02:00,2025-01-31T10:00:00-05:00\n';
const ITEMS = 'id,size,count\n1,4,5\n';
const declared = (columns, more) => ({ contract: { columns, ...more } });
const described = async (columns) =>
  (await describe(`CREATE TABLE t (${columns})`, { dialect: 'postgres' }))[0];
const CONTACTS = await described('email text NOT NULL, phone text, town text');

/**
 * `data` is inferred, planned and converted. With `earlier`, the plan alters that file's table.
 * With `later`, that file is the one converted. `edit` changes the schema, as a user may.
 */
const OWN = {
  'two unclear dates': { data: 'a,b,c\n01/02/2025,03-04-2025,1\n' },
  'odd names': {
    data: `"it's $(x) \`y\`","a=b\nc",__proto__,-h,ends\\\n${'01/02/2025,'.repeat(4)}01/02/2025\n`,
  },
  'an unclear member': {
    data: '{"ship":{"on":"01/02/2025","by":"03/04/2025"},"days":["05/06/2025"]}\n'.repeat(2),
  },
  'a date beside a clear one': { data: 'a,b\n25/02/2025,03/04/2025\n' },
  'quoted empty cells': { data: 'id,n\n1,""\n2,3\n' },
  'two unclear numbers': { data: 'a;b\n1.234;5,678\n' },
  'a header that was renamed': {
    data: 'id,customer_name\n1,Ann\n',
    earlier: 'id,customer\n1,Bo\n',
  },
  'an unclear date after clear ones': {
    data: 'id,day\n1,2025-01-31\n',
    later: 'id,day\n2,01/02/2025\n',
  },
  'an unclear number after whole ones': {
    data: 'id;n\n1;5\n',
    infer: declared({ n: { type: 'decimal', precision: 10, scale: 3 } }),
    later: 'id;n\n2;1,234\n',
  },
  'a stray word': { data: `id,n\n${NUMBERS}200,oops\n` },
  'many stray words': { data: 'id,n\n1,1\n2,2\n3,oops\n' },
  'a broken declaration': { data: 'id,n\n1,1\n2,x\n', infer: declared({ n: { type: 'integer' } }) },
  'a declaration that only warns': {
    data: 'id,n\n1,1\n2,x\n',
    infer: declared({ n: { type: 'integer' } }, { enforcement: 'warn' }),
  },
  'quoted empty numbers': { data: 'id,n,m\n1,"",""\n2,3,4\n3,,\n' },
  'codes as decimals': {
    data: 'id,zip\n1,00420\n',
    infer: { columns: { zip: { type: 'decimal' } } },
  },
  months: { data: 'id,from,to\n1,2025-01,2025-03\n' },
  'damaged ids': { data: 'id,n\n123456789012345,1\n1.23457E+14,2\n123456789012346,3\n' },
  'a source type that is not known': {
    data: 'id,n\n1,2\n',
    infer: { source: { columns: [{ name: 'n', type: 'gizmo' }] } },
  },
  'a sample': { data: `id,n\n${NUMBERS}`, infer: { scan: 'sample', sampleRows: 5 } },
  'a short last row': { data: `id,n\n${NUMBERS}7\n` },
  'a footnote': { data: `id,n\n${NUMBERS}Source: our shop,\n` },
  'a note after a skipped one': {
    data: `id,n\n${NUMBERS}a note\nanother\n`,
    infer: { skipFooter: 1 },
  },
  'a second header': { data: `a,b\nitem,count\n${NUMBERS}` },
  units: { data: `length,mass\nmm,kg\n${NUMBERS}` },
  spaces: { data: 'who where\nAnn Oslo\nBo Rome\n' },
  'text after a quote': { data: 'id,size\n1,"5" nails\n', infer: { quote: '"', escape: '"' } },
  'too many skipped lines': { data: ITEMS, infer: { skipRows: 9 } },
  'a dump with escapes': { data: 'id\tnote\n1\ta\\tb\n2\t\\N\n3\tc\\nd\n' },
  'fixed widths': {
    data: 'NAME       TOWN      N\nAnn Lee    New York  1\nBo         Oslo      22\nCy van Dam Rome      3\nDi         Le Mans   4\n',
  },
  'a firm named Total': { data: 'firm,land,n\nShell,UK,380\nTotal,FR,210\n' },
  'two sheets': {
    data: workbookOf({
      Orders: [
        ['id', 'n'],
        [1, 2],
      ],
      Stock: [
        ['item', 'left'],
        ['a', 3],
      ],
    }),
  },
  'UTF-8 under another name': {
    data: Buffer.from('id,name\n1,Zoë\n'),
    infer: { encoding: 'windows-1252' },
  },
  formulas: { data: 'id,zip\n1,="00420"\n2,="00421"\n' },
  'padded cells': { data: 'id,name\n1, Ann\n2, Bo\n' },
  'lines in quotes': { data: '"id,name"\n"1,Ann"\n"2,Bo"\n' },
  'an open quote': { data: 'size,n\n"5,1\n6,2\n' },
  'inner quotes': { data: 'id,size\n1,"the "big" one"\n2,"small"\n' },
  'a last row of words': { data: `id,n\n${NUMBERS}end,\n` },
  'UTF-16 with no mark': { data: Buffer.from(ITEMS, 'utf16le') },
  'CSV that starts like JSON': { data: '{a},b\n1,2\n', infer: { format: 'jsonl' } },
  'one nested object': { data: '{"a":{"b":1},"c":{"b":2}}' },
  'two lists of records': { data: '{"users":[{"id":1}],"orders":[{"sum":1.5},{"sum":2.5}]}' },
  'a wrong path to the records': { data: '{"users":[{"id":1}]}', infer: { recordPath: 'user' } },

  'too many digits': { data: HUGE, dialect: 'duckdb' },
  'too many digits, refused': {
    data: HUGE.replace(/,8+/, ',8'),
    dialect: 'duckdb',
    plan: { onLoss: 'refuse' },
  },
  'too many digits, accepted': { data: HUGE, dialect: 'duckdb', plan: { onLoss: 'accept' } },
  'a small override': {
    data: 'id,n\n1,70000\n',
    plan: { targetTypes: { n: { postgres: 'smallint' } } },
  },
  'a mistyped override': { data: ITEMS, plan: { targetTypes: { size: { postgres: 'bigintt' } } } },
  'long names': { data: `id,${'n'.repeat(80)}\n1,2\n`, plan: { table: 't'.repeat(80) } },
  'an hour that repeats': {
    data: INSTANTS,
    plan: { offsetTimestamp: { mode: 'fixed_timezone', timezone: 'Europe/Berlin' } },
  },
  'a malformed instant': {
    data: `id,at\n${rows(200, (at) => `${at},2025-01-31T10:00:00Z`)}200,soon\n`,
    plan: { offsetTimestamp: { mode: 'utc_instant' } },
  },
  'text kept in a timestamp': {
    data: INSTANTS,
    plan: {
      offsetTimestamp: { mode: 'preserve_text' },
      targetTypes: { at: { postgres: 'timestamptz' } },
    },
  },
  'wide rows': {
    data: `${Array.from({ length: 1100 }, (_, at) => `c${at}`)}\n${Array(1100).fill(12)}\n`,
  },
  'empty text where it is NULL': { data: 'id,a\n1,""\n2,x\n3,\n', dialect: 'oracle' },
  'an edited type': {
    data: 'id,day\n1,20250131\n',
    edit: ({ columns }) => Object.assign(columns[1], { type: 'date', bits: undefined }),
  },
  'a contract with two tables': {
    data: ITEMS,
    infer: {
      contract: {
        apiVersion: 'v3.1.0',
        kind: 'DataContract',
        id: 'shop',
        schema: ['items', 'orders'].map((name) => ({
          name,
          properties: [{ name: 'id', logicalType: 'integer' }],
        })),
      },
    },
  },

  'another type': { earlier: ITEMS, data: 'id,size,count\n2,2025-01-31,6\n' },
  'a wider type that cannot be had': {
    earlier: `${ITEMS}2,,\n`,
    data: 'id,size,count\n2,1.5,6\n',
    dialect: 'redshift',
  },
  'two other types': { earlier: ITEMS, data: 'id,size,count\n2,2025-01-31,x\n' },
  'another zone': {
    earlier: INSTANTS,
    earlierPlan: { offsetTimestamp: { mode: 'fixed_timezone', timezone: '-05:00' } },
    data: INSTANTS,
    plan: { offsetTimestamp: { mode: 'fixed_timezone', timezone: '+01:00' } },
  },
  'a frozen type': {
    earlier: ITEMS,
    data: 'id,size,count\n2,1.5,6\n',
    plan: { schemaEvolution: { dataType: 'freeze' } },
  },
  'a frozen table': {
    earlier: ITEMS,
    data: 'id,size,count,more\n2,1,6,7\n',
    plan: { schemaEvolution: { enabled: false } },
  },
  'a column that is gone': { earlier: ITEMS, data: 'id,width,count\n2,1,6\n' },
  'a narrower override': {
    earlier: ITEMS,
    data: ITEMS,
    plan: { targetTypes: { size: { postgres: 'smallint' } } },
  },
  'dates unlike the earlier ones': {
    earlier: 'id,day\n1,25/01/2025\n',
    data: 'id,day\n2,01/25/2025\n3,01/02/2025\n',
  },
  'marks unlike the earlier ones': { earlier: 'id,kg\n1,1.125\n', data: 'id;kg\n2;1,125\n' },
  'dates like the earlier ones': {
    earlier: 'id,day\n1,25/01/2025\n',
    data: 'id,day\n2,01/02/2025\n',
  },

  'a required column under another name': {
    data: 'Mail address,town\na@b.example,Oslo\n',
    infer: { into: CONTACTS },
  },
  'a column under another name': {
    data: 'email,Phone number\na@b.example,x1\n',
    infer: { into: CONTACTS },
  },
  'a mistyped header': {
    data: 'email,tel\na@b.example,x1\n',
    infer: { into: CONTACTS, mapping: { phone: 'tell' } },
  },
  'a computed column': {
    data: 'n,twice\n1,2\n',
    plan: { existing: await described('n int, twice int GENERATED ALWAYS AS (n * 2) STORED') },
  },
  'a long key': {
    data: `id,url\n1,${'x'.repeat(800)}\n`,
    dialect: 'mysql',
    plan: { primaryKey: ['url'] },
  },
  'an empty key': { data: 'id,n\n1,1\n,2\n', plan: { primaryKey: ['id'] } },
  'a member named as a column': {
    data: '{"a":{"b":1},"a_b":2,"a.b":3}\n'.repeat(2),
    infer: { flatten: true },
  },

  'a new column': { data: ITEMS, later: 'id,size,count,more\n2,1,6,7\n' },
  'a missing column': { data: `${ITEMS}2,,\n`, later: 'id,size\n2,1\n' },
  'a later stray word': { data: ITEMS, later: 'id,size,count\n2,x,6\n' },
  'another decimal mark': { data: 'id,kg\n1,1.125\n', later: 'id;kg\n2;1,125\n' },
  'another date order': { data: 'id,day\n1,25/01/2025\n', later: 'id,day\n2,01/25/2025\n' },
  'a new header': {
    data: 'ann@a.example,A100\nbo@a.example,A101\n',
    infer: { header: false },
    later: 'who,ref\ncy@a.example,A102\n',
  },
  'a struct in CSV': { data: '{"user":{"id":1}}\n'.repeat(2), dialect: 'bigquery' },
  'a row of NULLs': { data: '{"a":1}\n{"a":null}\n', dialect: 'oracle' },
};

export const CASES = new Map([
  ...['tests/cases', 'tests/faults', 'web/site/public/samples'].flatMap(filesIn),
  ...Object.entries(OWN),
]);

export const placeOf = ({ code, column, line }) => JSON.stringify([code, column, line]);

/** Runs a case with a cure's options, as far as it goes. */
export async function outcomeOf(example, cure = {}) {
  const { data, earlier, later, dialect = 'postgres' } = example;
  const optionsOf = (call) => mergeOptions(example[call] ?? {}, cure[call]);
  const existing = earlier && (await plan(await infer(earlier), dialect, example.earlierPlan));
  const outcome = { diagnostics: [] };
  try {
    outcome.schema = await infer(data, later ? example.infer : optionsOf('infer'));
    example.edit?.(outcome.schema);
    outcome.diagnostics = [...outcome.schema.warnings];
    outcome.plan = await plan(outcome.schema, dialect, { existing, ...optionsOf('plan') });
    const { schema, warnings, typeFidelity } = outcome.plan;
    // An existing table settles some of the schema's warnings, and adds others.
    const ofSchema = schema.warnings.map(
      (kept) => outcome.diagnostics.find((own) => placeOf(own) === placeOf(kept)) ?? kept,
    );
    outcome.diagnostics = [...ofSchema, ...warnings, ...typeFidelity.warnings];
    // A later file is read with the options that the plan keeps.
    if (later) schema.options = mergeOptions(schema.options, cure.infer);
    const onSummary = (summary) => outcome.diagnostics.push(...summary.warnings);
    const options = { ...optionsOf('convert'), onSummary, onQuarantine() {} };
    await convert(later ?? data, outcome.plan, options).pipeTo(new WritableStream());
  } catch (error) {
    if (!(error instanceof TypePivotError)) throw error;
    outcome.error = error.toJSON();
    outcome.diagnostics.push(outcome.error);
  }
  return outcome;
}

/** Every diagnostic that the cases give. */
export async function allFindings() {
  const findings = [];
  for (const [name, example] of CASES) {
    const outcome = await outcomeOf(example);
    for (const diagnostic of outcome.diagnostics)
      findings.push({ name, example, outcome, diagnostic });
  }
  return findings;
}
