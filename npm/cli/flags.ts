// The one table of flags. Parsing, help and cures all come from it, so a library option needs one
// row here and no other code.
import {
  BOOLEAN,
  CHARACTER,
  LEVELS,
  LIST,
  modeAndZone,
  NUMBER,
  QUALIFIED_NAME,
  type Syntax,
  TARGET_TYPE,
  TEXT,
  TEXT_OR_NONE,
  ZONE_OFFSETS,
} from './syntax.js';

/** A library function that takes options. */
export type Call = 'infer' | 'plan' | 'convert';

/** One command-line flag. */
export interface Flag {
  name: string;
  short?: string;
  /** What the help calls its value, or the values it takes. A switch has none. */
  value?: string | readonly string[];
  /** Each use adds to the earlier ones. */
  repeats?: boolean;
  help: string;
  /**
   * The dotted path of the library option that it stands for. A `*` is a column's name, and the
   * flag then takes `COLUMN=VALUE`.
   */
  option?: string;
  /** What a switch sets that option to. */
  sets?: boolean;
  /** How that option's value is written. */
  syntax?: Syntax;
}

/** Flags that the help lists together. */
export interface FlagGroup {
  title: string;
  /** Whose options the flags stand for. */
  calls?: Call[];
  flags: readonly Flag[];
}

export const isForOneColumn = ({ option }: Flag): boolean => option?.includes('*') ?? false;

const kebabCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const TRUE_OR_FALSE = ['true', 'false'];

const SYNTAX_OF_VALUE = new Map<Flag['value'], Syntax>([
  ['N', NUMBER],
  ['CHAR', CHARACTER],
  ['A,B,...', LIST],
  ['NAME:OFFSET,...', ZONE_OFFSETS],
  [TRUE_OR_FALSE, BOOLEAN],
]);

/** A flag with a value, named after its option unless `more` names it. */
function valued(option: string, value: Flag['value'], help: string, more?: Partial<Flag>): Flag {
  const syntax = SYNTAX_OF_VALUE.get(value) ?? TEXT;
  return { name: kebabCase(option), option, value, help, syntax, ...more };
}

/** `--column-KEY COLUMN=VALUE`, for a key of the `columns` option. */
function ofColumn(key: string, value: Flag['value'], help: string): Flag {
  return valued(`columns.*.${key}`, value, help, { name: `column-${kebabCase(key)}` });
}

/** A flag for every column, and its twin for one. */
function alsoOfColumn(flag: Flag): Flag[] {
  const { name, option = '', value = TRUE_OR_FALSE } = flag;
  const key = option.split('.').at(-1) ?? '';
  return [flag, { ...ofColumn(key, value, 'The same, for one column'), name: `column-${name}` }];
}

function toggle(name: string, option: string, sets: boolean, help: string): Flag {
  return { name, option, sets, help };
}

/** The flag that keeps a plan for later files. */
export const SAVE_PLAN: Flag = {
  name: 'save-plan',
  value: 'FILE',
  help: 'Also store the plan, as JSON',
};

export const QUARANTINE: Flag = {
  name: 'quarantine',
  value: 'FILE',
  help: 'Set rows that do not fit aside here, as JSON lines',
};

export const READING: FlagGroup = {
  title: 'Reading (sniffed unless given)',
  calls: ['infer'],
  flags: [
    valued('format', ['csv', 'jsonl', 'json', 'xlsx'], 'The format of the rows', {
      name: 'input-format',
    }),
    valued('encoding', 'LABEL', 'Such as windows-1252. Default: utf-8'),
    valued('sheet', 'NAME', "A workbook's sheet, by name or by position from 1"),
    valued('delimiter', 'CHAR', 'Between cells. Write a tab as tab or \\t', { short: 'd' }),
    valued('quote', 'CHAR', "Around cells, or '' for none"),
    valued('escape', 'CHAR', "Before a quote inside a cell, or '' for none"),
    toggle('header', 'header', true, 'The first row names the columns'),
    toggle('no-header', 'header', false, 'The first row is data'),
    valued('header', 'A,B,...', 'Names for a file without a header', { name: 'column-names' }),
    valued('skipRows', 'N', 'Lines to skip above the header'),
    valued('headerRows', 'N', 'Rows of the header. Those after the first are left out'),
    valued('skipFooter', 'N', 'Rows to skip at the end, or 0 to keep a total'),
    valued('comment', 'CHAR', 'Skip the lines that start with this'),
    valued('raggedRows', ['fail', 'pad'], 'pad fills short rows with NULL. Default: fail'),
    toggle('trim', 'trim', true, 'Spaces beside a delimiter are layout'),
    toggle('no-trim', 'trim', false, 'Spaces beside a delimiter are text'),
    toggle('text-escapes', 'textEscapes', true, 'Read \\n and \\t as a database dump writes them'),
    toggle('no-text-escapes', 'textEscapes', false, 'Keep \\n and \\t as written'),
    toggle('unwrap-formulas', 'unwrapFormulas', true, 'Read ="0140" as 0140'),
    toggle('no-unwrap-formulas', 'unwrapFormulas', false, 'Keep ="0140" as written'),
    toggle('quoted-lines', 'quotedLines', true, 'Split each line that is quoted whole'),
    toggle('no-quoted-lines', 'quotedLines', false, 'A line that is quoted whole is one value'),
    valued('recordPath', 'PATH', 'Where a JSON document keeps its records'),
    ...[
      valued('nullValues', 'A,B,...', "Exactly these are NULL, or '' for none", { repeats: true }),
      valued('moreNullValues', 'A,B,...', 'These are NULL too', { repeats: true }),
      toggle('empty-string-is-null', 'emptyStringIsNull', true, 'Read "" as NULL'),
      valued('dateOrder', ['dmy', 'mdy', 'ymd'], 'Settles dates such as 03/04/2025'),
      valued('decimalSeparator', ['.', ','], 'Settles numbers such as 1,234'),
      valued('assumeOffset', 'OFFSET', 'For timestamps without one among others with one'),
      valued('twoDigitYearStart', 'N', 'Two-digit years start here, such as 1950'),
    ].flatMap(alsoOfColumn),
    ofColumn('dateFormat', 'FORMAT', 'Such as dd/MM/yyyy or epoch_millis'),
    ofColumn('zoneOffsets', 'NAME:OFFSET,...', 'For a declared instant, such as CST:-06:00'),
    ofColumn('percentAs', ['written', 'fraction'], 'Whether a declared 20% is 20 or 0.20'),
  ],
};

/** These decide what becomes of a row, so they apply to a stored schema or plan too. */
export const CONFLICT_POLICIES = alsoOfColumn(
  valued(
    'conflictPolicy',
    ['fail', 'quarantine', 'variant_column'],
    'For a value that breaks its type. Default: fail',
  ),
);

export const INFERRING: FlagGroup = {
  title: 'Inferring',
  calls: ['infer'],
  flags: [
    valued('scan', ['all', 'sample'], 'sample stops after --sample-rows. Default: all'),
    valued('sizing', ['roomy', 'tight'], 'tight gives the measured sizes. Default: roomy'),
    valued('sampleRows', 'N', 'Default: 10000'),
    valued('maxSampleRows', 'N', 'Caps --sample-rows. Default: 100000'),
    valued('confidenceThreshold', 'N', 'Warn below this share. Default: 0.98'),
    ...CONFLICT_POLICIES,
    toggle('no-inference', 'enabled', false, 'Rows decide no type'),
    toggle('no-prefer-source-metadata', 'preferSourceMetadata', false, 'Rows win over --source'),
    toggle('flatten', 'flatten', true, 'Turn the members of nested objects into columns'),
    valued('flatten', 'N', 'The same, for this many levels', {
      name: 'flatten-levels',
      syntax: LEVELS,
    }),
    valued('mapping.*', 'HEADER', "With --into: a column's name in the file, or nothing for none", {
      name: 'map',
      syntax: TEXT_OR_NONE,
    }),
    ofColumn('type', 'TYPE', "Correct a column's or a member's type, such as zip=string"),
    ofColumn('nullable', TRUE_OR_FALSE, 'Whether it may be NULL'),
    ofColumn('bits', 'N', 'The width of an integer or a float'),
    ofColumn('unsigned', TRUE_OR_FALSE, 'Whether an integer has no sign'),
    ofColumn('precision', 'N', 'All the digits of a decimal'),
    ofColumn('scale', 'N', "The digits after a decimal's point"),
    ofColumn('maxLength', 'N', 'The longest string or binary value'),
    ofColumn('fractionalDigits', 'N', 'The digits in a fraction of a second'),
    ofColumn('contentEncoding', ['base64', 'hex', 'latin1', 'none'], 'How binary is written'),
  ],
};

export const DIALECT_FILE: Flag = {
  name: 'dialect-file',
  value: 'FILE',
  repeats: true,
  help: 'Register a dialect definition first',
};

export const FROM = valued(
  'source.dialect',
  'DIALECT',
  'Whose type names a column list or a contract uses',
  { name: 'from' },
);

export const CONTRACT_TABLE: Flag = {
  name: 'contract-table',
  value: 'NAME',
  help: 'Which table of a contract that has several',
};

const ROWS: Flag = {
  name: 'rows',
  value: 'FILE',
  repeats: true,
  help: 'A file of rows, whatever it looks like',
};

export const DECLARING: FlagGroup = {
  title: 'Inputs and declarations',
  calls: ['infer', 'plan'],
  flags: [
    ROWS,
    { name: 'contract', value: 'FILE', help: 'An ODCS contract, or a stored schema or plan' },
    CONTRACT_TABLE,
    valued(
      'contract.columns.*.type',
      'TYPE',
      "Declare one column, in place of a contract's entry",
      { name: 'declare' },
    ),
    valued(
      'contract.enforcement',
      ['strict', 'coerce', 'quarantine', 'warn'],
      'How declared types are enforced. Default: strict',
      { name: 'enforcement' },
    ),
    { name: 'source', value: 'FILE', help: 'A column list, a registry reply, .avsc or .proto' },
    {
      name: 'into',
      value: 'FILE',
      help: 'A table that never changes: its SQL, catalogue or schema',
    },
    FROM,
    valued('source.message', 'NAME', 'Which message of a Protobuf schema', { name: 'message' }),
    { name: 'manifest', value: 'FILE', help: 'A pipeline manifest. Flags win over it' },
    valued('table', '[SCHEMA.]NAME', "The table's name. Default: the file's", {
      syntax: QUALIFIED_NAME,
    }),
    DIALECT_FILE,
  ],
};

const OFFSET_MODES = ['utc_instant', 'fixed_timezone', 'preserve_offset', 'preserve_text'];
const MALFORMED = ['fail', 'preserve_text'];

/** The command fills in the dialect, which is the option's last key. */
export const TARGET_TYPES = valued('targetTypes.*', 'TYPE', "Use one of the target's own types", {
  name: 'target-type',
  syntax: TARGET_TYPE,
});

const TO: Flag = {
  name: 'to',
  short: 't',
  value: 'DIALECT',
  help: 'The target: a name, or a definition file',
};

export const PLANNING: FlagGroup = {
  title: 'Planning',
  calls: ['plan'],
  flags: [
    TO,
    TARGET_TYPES,
    valued('targetNames.*', 'NAME', 'Give a column another name in the table', { name: 'rename' }),
    valued('primaryKey', 'A,B,...', "The columns of a new table's key"),
    valued('constants.*', 'VALUE', 'One value for every row', { name: 'constant' }),
    ofColumn('skip', TRUE_OR_FALSE, 'Leave a column of the file out'),
    toggle('not-null', 'notNull', true, 'Write NOT NULL even where it can never be dropped'),
    toggle('nullable', 'notNull', false, 'Write no NOT NULL'),
    valued('names', ['keep', 'snake_case'], 'How columns are named. Default: keep'),
    ...alsoOfColumn(
      valued('onLoss', ['text', 'refuse', 'accept'], 'If no type holds the values. Default: text'),
    ),
    valued('offsetTimestamp.mode', OFFSET_MODES, 'Default: utc_instant', { name: 'offset-mode' }),
    valued('offsetTimestamp.timezone', 'ZONE', 'The zone for fixed_timezone', { name: 'timezone' }),
    valued('offsetTimestamp.malformed', MALFORMED, 'For a broken timestamp', { name: 'malformed' }),
    valued(
      'offsetTimestamp.columns.*',
      'MODE[,ZONE]',
      '--offset-mode and --timezone for one column',
      { name: 'column-offset', syntax: modeAndZone(OFFSET_MODES) },
    ),
    valued('offsetTimestamp.columns.*.mode', OFFSET_MODES, '--offset-mode for one column', {
      name: 'column-offset-mode',
    }),
    valued('offsetTimestamp.columns.*.timezone', 'ZONE', '--timezone for one column', {
      name: 'column-timezone',
    }),
    valued('offsetTimestamp.columns.*.malformed', MALFORMED, '--malformed for one column', {
      name: 'column-malformed',
    }),
    { name: 'existing', value: 'FILE', help: 'The table as it is: plan ALTERs' },
    ...alsoOfColumn(
      valued(
        'schemaEvolution.dataType',
        ['widen', 'variant_column', 'freeze', 'quarantine'],
        'When an existing type must change. Default: widen',
        { name: 'schema-evolution' },
      ),
    ),
    toggle(
      'no-schema-evolution',
      'schemaEvolution.enabled',
      false,
      'Fail if the existing table needs any change',
    ),
  ],
};

export const CONVERTING: FlagGroup = {
  title: 'Converting',
  calls: ['convert'],
  flags: [
    { name: 'plan', value: 'FILE', help: 'A stored plan, or a stored schema with --to' },
    SAVE_PLAN,
    QUARANTINE,
    valued('missingColumns', ['fail', 'null'], 'For a planned column that a file lacks'),
    valued('newColumns', ['fail', 'ignore'], 'For a column that the plan lacks'),
  ],
};

/** The flags that every command has. The first format is the default. */
export function outputGroup(formats: readonly string[], ...more: Flag[]): FlagGroup {
  const format = `Default: by the extension of --output, or ${formats[0]}`;
  return {
    title: 'Output',
    flags: [
      { name: 'format', short: 'f', value: formats, help: format },
      { name: 'output', short: 'o', value: 'FILE', help: 'Written only if the run succeeds' },
      ...more,
      { name: 'quiet', short: 'q', help: 'No warnings and no progress bar' },
      { name: 'help', short: 'h', help: 'Show this help' },
    ],
  };
}

export const ROW_FORMATS = ['csv', 'jsonl'] as const;

/** The output flags of `convert`, whose format is an option of the library too. */
export const CONVERTED_OUTPUT: FlagGroup = {
  title: 'Output',
  calls: ['convert'],
  flags: outputGroup(ROW_FORMATS).flags.map((flag) =>
    flag.name === 'format' ? { ...flag, option: 'format', syntax: TEXT } : flag,
  ),
};

/** The groups in which a cure's flags are looked for. */
export const OPTION_GROUPS = [
  READING,
  INFERRING,
  DECLARING,
  PLANNING,
  CONVERTING,
  CONVERTED_OUTPUT,
];
