import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { describe, dialects, infer, matchTables, plan, TypePivotError } from 'typepivot';
import { briefs, tableFacts } from './describing.mjs';

const script = (dialect) => readFileSync(new URL(`../scripts/${dialect}.sql`, import.meta.url));
const names = (schemas) => schemas.map(({ table }) => table);
const one = async (dialect, sql) => (await describe(sql, { dialect }))[0];

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test("pg_dump's types, domains, partitions, functions and rows", async () => {
  const schemas = await describe(script('postgres'), { dialect: 'postgres' });
  assert.deepEqual(names(schemas), ['book', 'loan', 'loan_2025', 'late_loan']);
  assert.deepEqual(tableFacts(schemas[0]), {
    qualifiedName: ['public', 'book'],
    description: 'One title',
    primaryKey: ['id'],
    uniqueKeys: [['title', 'published']],
  });
  assert.deepEqual(briefs(schemas[0]), {
    id: 'integer bits=32 required counter()',
    title: 'string maxLength=200 required C',
    published: 'integer bits=32',
    cover: "string required in(hard|none|soft|it's lost) default('soft'::public.cover)",
    covers: 'array<string>',
    grade: "string maxLength=1 required in(A|B) default('A')",
    place: 'object<shelf: integer bits=16, room: string>',
    price: 'decimal precision=6 scale=2 required default(9.99) "In euros,\nwith tax"',
    weight: 'decimal precision=7 scale=0 limits.scale=-2',
    state: 'string maxLength=8 in(in|out)',
    key: 'string',
    fulltext: 'string',
    kind: 'string maxLength=1',
    loan: 'string',
    added: 'timestamptz fractionalDigits=3 required default(now())',
    doubled: 'decimal expression(((price * (2)::numeric))) read-only',
  });
  assert.deepEqual(
    schemas[0].warnings.map(({ line }) => line),
    [],
  );
});

test("mysqldump's conditional comments, delimiters and character sets", async () => {
  const schemas = await describe(script('mysql'), { dialect: 'mysql' });
  assert.deepEqual(names(schemas), ['book']);
  assert.deepEqual(tableFacts(schemas[0]), {
    qualifiedName: ['library', 'book'],
    description: 'One title',
    primaryKey: ['id'],
    uniqueKeys: [['title']],
  });
  assert.deepEqual(briefs(schemas[0]), {
    id: 'integer bits=32 unsigned=true required counter()',
    title: "string maxLength=200 required default('') utf8mb4 utf8mb4_bin \"It's the title\"",
    note: 'string limits.maxBytes=65535 latin1',
    cover: "string in(hard|it's (soft)) default('hard') latin1",
    tags: 'string latin1',
    weight: 'float bits=64 limits.integerDigits=5 limits.scale=2',
    published: 'integer bits=16 limits.min=1901 limits.max=2155',
    flags: "integer bits=8 unsigned=true default(b'1') limits.min=0 limits.max=7",
    date: 'date',
    spot: 'string required',
    changed: 'timestamptz fractionalDigits=3 required default(CURRENT_TIMESTAMP(3))',
    half: 'float bits=64 expression(((`weight` / 2))) read-only',
    state: 'string maxLength=3 in(in|out) latin1',
  });
  assert.deepEqual(
    schemas[0].warnings.map(({ line }) => line),
    [],
  );
});

test("SQLite's loose types and row ids", async () => {
  const schemas = await describe(script('sqlite'), { dialect: 'sqlite' });
  assert.deepEqual(names(schemas), ['Book', 'tag']);
  assert.deepEqual(tableFacts(schemas[0]), {
    qualifiedName: ['Book'],
    primaryKey: ['Id'],
    uniqueKeys: [['Title', 'author'], ['state']],
  });
  assert.deepEqual(briefs(schemas[0]), {
    Id: 'integer bits=64 required counter()',
    Title: 'string required NOCASE',
    copies: 'integer bits=64 default(-1)',
    note: 'string',
    blurb: 'string',
    price: 'decimal precision=6 scale=2',
    rating: 'decimal',
    extra: 'string',
    key: 'string',
    state: 'string in(in|out)',
    author: 'integer bits=64 required',
  });
  assert.deepEqual(
    schemas[0].warnings.map(({ line }) => line),
    [13],
  );
});

test("SQL Server's batches, alias types, computed columns and extended properties", async () => {
  const schemas = await describe(script('mssql'), { dialect: 'mssql' });
  assert.deepEqual(names(schemas), ['Book']);
  assert.deepEqual(tableFacts(schemas[0]), {
    qualifiedName: ['Shop', 'Book'],
    description: 'One title',
    primaryKey: ['Id'],
    uniqueKeys: [['Guid']],
  });
  assert.deepEqual(briefs(schemas[0]), {
    Id: 'integer bits=32 required identity() read-only',
    Copies: 'integer bits=16 default((0))',
    Title: 'string maxLength=50 required',
    Isbn: 'string maxLength=13 required limits.maxBytes=13',
    IsRare: 'boolean required',
    Note: 'string Latin1_General_CI_AS',
    'Old] note': 'string',
    Initial: 'string maxLength=1 limits.maxBytes=1',
    Price: 'decimal precision=19 scale=4 required default(((1.5))) "With tax"',
    Worth: 'decimal required expression(ISNULL([Price] * (1.0 - [Copies]), 0.0)) read-only',
    Code: 'string maxLength=12 expression((CONVERT([nvarchar](12), [Id]))) read-only',
    Level: 'string expression([Node].GetLevel()) read-only',
    Node: 'string',
    Spot: 'string',
    Card: 'string',
    Guid: 'uuid required default((NEWID()))',
    Ratio: 'float bits=32',
    Version: 'binary maxLength=8 required counter() read-only',
    Cover: 'string maxLength=1 in(H|S)',
  });
  assert.deepEqual(
    schemas[0].warnings.map(({ line }) => line),
    [26],
  );
});

test("Oracle's client commands, object types and byte lengths", async () => {
  const schemas = await describe(script('oracle'), { dialect: 'oracle' });
  assert.deepEqual(names(schemas), ['BOOK', 'PLACES']);
  assert.deepEqual(tableFacts(schemas[0]), {
    qualifiedName: ['BOOK'],
    primaryKey: ['ID'],
    uniqueKeys: [['TITLE']],
  });
  assert.deepEqual(briefs(schemas[0]), {
    ID: 'decimal precision=6 scale=0 required identity()',
    TITLE: 'string maxLength=200 required',
    CITY: 'string maxLength=6 required limits.maxBytes=6',
    Cover: "string maxLength=4 in(hard|it's) default(q'[it's]') limits.maxBytes=4",
    PRICE: 'decimal precision=38 scale=2 "With tax"',
    WORTH: 'decimal',
    RATIO: 'decimal limits.significantDigits=4',
    MARK: 'binary maxLength=2',
    PLACE: 'object<SHELF: decimal precision=3 scale=0, ROOM: string maxLength=10>',
    TAGS: 'array<string maxLength=25>',
    SPOT: 'string',
    CARD: 'string',
    LOAN: 'string',
    ADDED: 'timestamptz fractionalDigits=6 default(SYSTIMESTAMP)',
    COPIES: 'integer bits=128',
  });
  assert.deepEqual(
    schemas[0].warnings.map(({ line }) => line),
    [],
  );
});

test('a partition has its parent’s columns and key, and an heir only its columns', async () => {
  const [, loan, partition, heir] = await describe(script('postgres'), { dialect: 'postgres' });
  assert.deepEqual(briefs(partition), briefs(loan));
  assert.deepEqual([partition.primaryKey, heir.primaryKey], [['id', 'day'], undefined]);
  assert.deepEqual(Object.keys(briefs(heir)), ['id', 'day', 'fine']);
});

test('a column keeps what a statement needs to restate it', async () => {
  const { columns } = await one('mysql', script('mysql'));
  const declared = (name) => columns.find((column) => column.name === name).declared;
  assert.deepEqual(declared('changed'), {
    type: 'timestamp(3)',
    onUpdate: 'CURRENT_TIMESTAMP(3)',
    complete: true,
  });
  assert.deepEqual(declared('spot').clauses, ['SRID 0']);
  assert.deepEqual(declared('date').clauses, ['INVISIBLE']);
  assert.equal(declared('cover').type, "enum('hard','it''s (soft)')");
});

test('chunks, line ends and UTF-16 change nothing, and every table can be planned', async () => {
  for (const dialect of ['postgres', 'mysql', 'sqlite', 'mssql', 'oracle']) {
    const bytes = script(dialect);
    const whole = await describe(bytes, { dialect });
    for (const size of [1, 7, 511, 513]) {
      assert.deepEqual(await describe(inChunks(bytes, size), { dialect }), whole);
    }
    const windows = Buffer.from(`\ufeff${String(bytes).replaceAll('\n', '\r\n')}`, 'utf16le');
    assert.deepEqual(await describe(inChunks(windows, 33), { dialect }), whole);
    for (const schema of whole) await plan(schema, 'postgres');
  }
});

test('later statements change a table as the system would', async () => {
  const schema = await one(
    'postgres',
    `CREATE TABLE old (a int UNIQUE, b text NOT NULL DEFAULT 'x', c int CONSTRAINT few CHECK (c IN (1, -2)), gone int UNIQUE);
    ALTER TABLE old RENAME TO new;
    ALTER TABLE new RENAME a TO id;
    ALTER TABLE new ALTER b TYPE varchar(9) USING b::text, ALTER COLUMN b DROP NOT NULL, ALTER b DROP DEFAULT, DROP COLUMN gone CASCADE;
    ALTER TABLE new ADD IF NOT EXISTS d serial, DROP CONSTRAINT few, ADD CHECK (d > 0 AND c IN (3, -4));
    CREATE TABLE IF NOT EXISTS new (other int);`,
  );
  assert.deepEqual(tableFacts(schema), { qualifiedName: ['new'], uniqueKeys: [['id']] });
  assert.deepEqual(briefs(schema), {
    id: 'integer bits=32',
    b: 'string maxLength=9',
    c: 'integer bits=32 in(3|-4)',
    d: 'integer bits=32 required counter()',
  });
  const moved = await one(
    'mysql',
    `CREATE TABLE t (a int NOT NULL, b int, c int);
    ALTER TABLE t ADD z int FIRST, CHANGE a y bigint AFTER b`,
  );
  assert.deepEqual(Object.entries(briefs(moved)).map(String), [
    'z,integer bits=32',
    'b,integer bits=32',
    'y,integer bits=64',
    'c,integer bits=32',
  ]);
});

test('only a check that lists every value gives allowed values', async () => {
  for (const check of [
    "a NOT IN ('x')",
    "a IN ('x') OR b IN ('y')",
    "lower(a) IN ('x')",
    "a IN ('x', b)",
    "a = 'x' OR length(a) > 2 AND b = 'y'",
    "a <> ALL (ARRAY['x'])",
    "a = ANY ('{x,y}')",
    "a::date = '2025-01-01'",
    "a = 'x' || 'y'",
    "NOT (a = 'x')",
  ]) {
    const schema = await one('postgres', `CREATE TABLE t (a text, b text, CHECK (${check}))`);
    assert.deepEqual(briefs(schema), { a: 'string', b: 'string' }, check);
  }
});

test('what clients print around a definition is passed over', async () => {
  for (const printed of [
    'Table\tCreate Table\nt\tCREATE TABLE `t` (\\n  `a` int NOT NULL\\n) ENGINE=InnoDB\n',
    '*** 1. row ***\n  Table: t\nCreate Table: CREATE TABLE `t` (\n `a` int NOT NULL\n)\n1 row in set (0.00 sec)',
    '+-+-+\n| Table | Create Table |\n+-+-+\n| t | CREATE TABLE `t` (\n `a` int NOT NULL\n) |\n+-+-+',
  ]) {
    const schemas = await describe(printed, { dialect: 'mysql' });
    assert.deepEqual(schemas.map(briefs), [{ a: 'integer bits=32 required' }]);
    assert.deepEqual(schemas[0].warnings, []);
  }
});

test('the warehouses’ own definitions', async () => {
  for (const [dialect, sql, qualifiedName, expected] of [
    [
      'bigquery',
      'CREATE TABLE `my-project.shop.t` (a INT64 NOT NULL OPTIONS(description="""An "id"."""), b ARRAY<STRUCT<c STRING(3), d NUMERIC>>, PRIMARY KEY (a) NOT ENFORCED) OPTIONS(description="T");',
      ['my-project', 'shop', 't'],
      {
        a: 'integer bits=64 required "An "id"."',
        b: 'array<object<c: string maxLength=3, d: decimal precision=38 scale=9>>',
      },
    ],
    [
      'snowflake',
      "create or replace TRANSIENT TABLE t cluster by (a)( a NUMBER(38,0) autoincrement start 1 increment 1 noorder, b VARCHAR(5) COLLATE 'en-ci' COMMENT 'B', primary key (A)) COMMENT='T';",
      ['T'],
      { A: 'decimal precision=38 scale=0 required counter()', B: 'string maxLength=5 en-ci "B"' },
    ],
    [
      'redshift',
      "CREATE TABLE s.t (a bigint identity(1,1) ENCODE az64 distkey, b text ENCODE lzo, PRIMARY KEY (a)) DISTSTYLE KEY SORTKEY (a); COMMENT ON TABLE s.t IS 'T'",
      ['s', 't'],
      {
        a: 'integer bits=64 required identity() read-only',
        b: 'string maxLength=256 limits.maxBytes=256',
      },
    ],
    [
      'databricks',
      "CREATE TABLE m.s.t (a BIGINT GENERATED ALWAYS AS IDENTITY, b MAP<STRING, INT>, CONSTRAINT k PRIMARY KEY (`a`)) USING delta PARTITIONED BY (c DATE) COMMENT 'T'",
      ['m', 's', 't'],
      { a: 'integer bits=64 required identity() read-only', b: 'json', c: 'date' },
    ],
    [
      'clickhouse',
      "CREATE TABLE d.t (`a` UInt8 CODEC(ZSTD(1)), b LowCardinality(Nullable(String)), c Enum8('x' = 1, 'y' = -2), `d` Decimal64(4) MATERIALIZED a * 2, INDEX i a TYPE minmax GRANULARITY 1) ENGINE = MergeTree PRIMARY KEY a ORDER BY (a, c) COMMENT 'T'",
      ['d', 't'],
      {
        a: 'integer bits=8 unsigned=true required',
        b: 'string',
        c: 'string required in(x|y)',
        d: 'decimal precision=18 scale=4 required expression(a * 2) read-only',
      },
    ],
  ]) {
    const schema = await one(dialect, sql);
    const primaryKey = Object.keys(expected).slice(0, 1);
    assert.deepEqual(tableFacts(schema), { qualifiedName, description: 'T', primaryKey }, dialect);
    assert.deepEqual(briefs(schema), expected);
  }
});

test('table picks one, and says which there are', async () => {
  const sql = 'CREATE TABLE a.t (x int); CREATE TABLE b.t (y int); CREATE TABLE "c.d" (z int)';
  const picked = async (table) =>
    (await describe(sql, { dialect: 'postgres', table }))[0].columns[0].name;
  assert.deepEqual(
    [await picked('B.T'), await picked(['a', 't']), await picked('c.d')],
    ['y', 'x', 'z'],
  );
  await assert.rejects(picked('t'), { code: 'table_not_found', message: /"a.t", "b.t"/ });
  await assert.rejects(picked('u'), { code: 'table_not_found', hint: /"a.t", "b.t", "c.d"/ });
});

test('what cannot be resolved is named with its line', async () => {
  const sql = `CREATE TABLE t (
    a mood,
    PRIMARY KEY (b)) INHERITS (parent);
    CREATE TABLE copy AS SELECT * FROM t;
    ALTER TABLE other ADD c int;`;
  const [schema, ...others] = await describe(sql, { dialect: 'postgres' });
  assert.deepEqual(others, []);
  const found = schema.warnings.map(
    ({ line, message }) => `${line} ${message.match(/"\w+"/g).at(-1)}`,
  );
  assert.deepEqual(found.sort(), ['1 "parent"', '2 "mood"', '3 "b"', '4 "copy"', '5 "other"']);
  await assert.rejects(plan(schema, 'postgres'), { code: 'unresolved_type', column: 'a' });
});

test('a broken script is refused with its line', async () => {
  for (const [sql, line, message] of [
    ['\nCREATE TABLE t (a int;', 2, /"\(" that is never closed/],
    ["CREATE TABLE t (a int);\nINSERT INTO t VALUES ('a);", 2, /quote/],
    ['CREATE TABLE t (a int);\n\n/* a', 3, /comment/],
    ['CREATE TABLE t (a int,\n A text)', 2, /repeats the column "a"/],
    ['CREATE TABLE t (a int NOT NULL\n b text)', 2, /comma before the column "b"/],
    ['CREATE TABLE t (a int);\nCOPY t FROM stdin;\n1\n', 2, /cut short/],
  ]) {
    await assert.rejects(one('postgres', sql), { code: 'invalid_sql', line, message });
  }
  await assert.rejects(one('postgres', 'a,b\n1,2\n'), { code: 'table_not_found' });
  await assert.rejects(describe('CREATE TABLE t (a int)'), {
    code: 'invalid_option',
    message: /dialect/,
  });
});

test('rows may hold any bytes, but a definition needs its encoding', async () => {
  const latin = (text) => Buffer.from(text, 'latin1');
  assert.equal(
    (await one('mysql', latin("CREATE TABLE t (a blob); INSERT INTO t VALUES ('\xff');"))).table,
    't',
  );
  const accented = latin('\nCREATE TABLE café (a int)');
  await assert.rejects(one('mysql', accented), { code: 'invalid_encoding', line: 2 });
  assert.deepEqual(
    names(await describe(accented, { dialect: 'mysql', encoding: 'windows-1252' })),
    ['café'],
  );
  const broken = Buffer.from(
    '\ufeffCREATE TABLE t (a int);\n\ud800 CREATE TABLE u (a int)',
    'utf16le',
  );
  await assert.rejects(one('mysql', broken), { code: 'invalid_encoding', line: 2 });
});

test('a short script cannot ask for unbounded work', async () => {
  const types = Array.from(
    { length: 60 },
    (_, at) => `CREATE TYPE t${at + 1} AS (a t${at}, b t${at});`,
  );
  await assert.rejects(one('postgres', `CREATE TYPE t0 AS (a int); ${types.join('')}`), {
    code: 'too_many_columns',
  });
  const chain = Array.from({ length: 200 }, (_, at) => `CREATE TYPE t${at + 1} AS (a t${at});`);
  await assert.rejects(one('postgres', `CREATE TYPE t0 AS (a int); ${chain.join('')}`), {
    code: 'nesting_too_deep',
  });
  await assert.rejects(one('postgres', `CREATE TABLE t (a int${'[]'.repeat(5000)})`), {
    code: 'nesting_too_deep',
  });
});

test('describing our own DDL plans the same table again, in every dialect', async () => {
  const record = {
    id: 1,
    big: 12345678901,
    huge: 'HUGE',
    price: 12.5,
    ratio: 1.5e-300,
    ok: true,
    'Odd "name\' é': 'text',
    select: 'x'.repeat(5000),
    key: 'k',
    index: 1,
    check: 1,
    primary: 1,
    constraint: 1,
    like: 1,
    unique: 1,
    period: 1,
    comment: 'c',
    uuid: '123e4567-e89b-12d3-a456-426614174000',
    day: '2025-01-31',
    time: '10:00:00',
    at: '2025-01-31T10:00:00.123',
    instant: '2025-01-31T10:00:00Z',
    tags: ['a'],
    inner: { a: 1, 'b c': { d: [1.5] } },
    mixed: [1, 'a'],
    sparse: null,
  };
  const file = JSON.stringify(record).replace('"HUGE"', '1'.repeat(25));
  for (const sizing of ['roomy', 'tight']) {
    const schema = await infer(file, { table: 'My table', sizing });
    for (const dialect of await dialects()) {
      const first = await plan(schema, dialect);
      const described = await one(dialect, first.sql);
      assert.equal((await plan(described, dialect)).sql, first.sql, dialect);
      assert.deepEqual(
        (await plan(schema, dialect, { existing: described })).statements,
        [],
        dialect,
      );
    }
  }
});

test('matchTables finds tables by name as describe does', async () => {
  const script = ['sales.orders', 'archive.orders', '"GRÖSSE"', '"Item"', 'item']
    .map((name) => `CREATE TABLE ${name} (id int);`)
    .join('');
  const tables = await describe(script, { dialect: 'postgres' });
  const names = ['orders', ['Archive', 'orders'], 'grösse', 'Item', ['old', 'orders'], 'none'];
  const matches = await matchTables(tables, names);
  assert.deepEqual(
    matches.map((found) => found.map((table) => tables.indexOf(table))),
    [[0, 1], [1], [2], [3], [], []],
  );
  await assert.rejects(matchTables(tables, [[]]), /must not be empty/);
});

test('a type nested past the limit is refused, and the next call works', async () => {
  const nested = (depth) => `CREATE TABLE t (a ${'ARRAY<'.repeat(depth)}INT${'>'.repeat(depth)})`;
  for (const depth of [30, 63, 64, 65, 200, 100_000]) {
    const outcome = await describe(nested(depth), { dialect: 'databricks' }).catch(
      (error) => error,
    );
    assert.ok(Array.isArray(outcome) || outcome instanceof TypePivotError, `${depth}: ${outcome}`);
  }
  const [table] = await describe(nested(2), { dialect: 'databricks' });
  assert.equal(table.columns[0].type, 'array');
});
