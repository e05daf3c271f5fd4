// What `load` does whichever the database is. tests/engines has the drivers and the values.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import loadSqlite from '@sqlite.org/sqlite-wasm';
import { infer, load, plan, registerDialect } from 'typepivot';

const { oo1 } = await loadSqlite();
const BATCH_BYTES = 200;
await registerDialect({ name: 'small', extends: 'sqlite', load: { batchBytes: BATCH_BYTES } });

const rowsFrom = (first, count) =>
  Array.from({ length: count }, (_, at) => `${first + at},Zoë ${first + at}\n`).join('');
const FILE = `id,name\n${rowsFrom(1, 100)}`;
const encode = (text) => new TextEncoder().encode(text);
const never = () => new Promise(() => {});

async function newTable(inferOptions, planOptions) {
  const database = new oo1.DB();
  const schema = await infer(FILE, { table: 'people', ...inferOptions });
  const planned = await plan(schema, 'small', planOptions);
  database.exec(planned.sql);
  const calls = [];
  return {
    planned,
    calls,
    batches: () => calls.flatMap(({ params }) => params).filter((text) => text.startsWith('[')),
    async query(sql, params) {
      calls.push({ sql, params });
      return database.selectObjects(sql, params.length > 0 ? params : undefined);
    },
    count: () => database.selectValue('SELECT count(*) FROM people'),
    assertUntouched() {
      assert.deepEqual(database.selectValues('SELECT name FROM sqlite_master'), ['people']);
      assert.equal(this.count(), 0);
    },
  };
}

async function* inChunks(text, size) {
  const bytes = encode(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test('batches are cut by bytes, however the file was chunked, and a long row goes alone', async () => {
  const file = `${FILE}101,${'é'.repeat(300)}\n${rowsFrom(102, 400)}`;
  const cuts = [];
  for (const size of [7, 1000, file.length * 2]) {
    const table = await newTable();
    const summary = await load(inChunks(file, size), table.planned, table.query);
    const expected = { rowsIn: 501, inserted: 501, updated: 0, skipped: 0, quarantined: 0 };
    assert.deepEqual(summary, { ...expected, warnings: [] });
    assert.equal(table.count(), 501);
    cuts.push(table.batches());
  }
  assert.deepEqual(cuts[1], cuts[0]);
  assert.deepEqual(cuts[2], cuts[0]);
  const long = cuts[0].filter((json) => encode(json).length > BATCH_BYTES);
  assert.deepEqual(
    long.map((json) => JSON.parse(json)),
    [[[101, 102, 101, 'é'.repeat(300)]]],
  );
});

test('one query runs at a time, and the next batch is read meanwhile, but no more', async () => {
  const { planned } = await newTable();
  const huge = { ...planned, dialect: 'sqlite' };
  const chunk = encode(rowsFrom(1, 10_000));
  let read = 0;
  let sent = 0;
  let isBusy = false;
  let readWhileBusy = 0;
  async function* file() {
    yield encode('id,name\n');
    for (; read < 1_000_000; read += 10_000) {
      assert.ok(read - sent < 150_000);
      if (isBusy) readWhileBusy += 10_000;
      yield chunk;
    }
  }
  const query = async () => {
    assert.equal(isBusy, false);
    isBusy = true;
    for (let turn = 0; turn < 20; turn++) await nextTurn();
    isBusy = false;
    return [];
  };
  const onProgress = ({ rows }) => {
    sent = rows;
  };
  assert.equal((await load(file(), huge, query, { onProgress })).inserted, 1_000_000);
  assert.ok(readWhileBusy > 800_000);
});

test('progress ends at the whole file', async () => {
  const { planned, query, batches } = await newTable();
  const seen = [];
  const bytes = encode(FILE);
  await load(bytes, planned, query, { onProgress: (progress) => seen.push(progress) });
  assert.equal(seen.length, batches().length);
  assert.deepEqual(seen.at(-1), { bytes: bytes.length, totalBytes: bytes.length, rows: 100 });
});

test('rows that are set aside are counted, and later rows keep their lines', async () => {
  const table = await newTable({ conflictPolicy: 'quarantine' });
  const file = 'id,name\n1,a\nsoon,b\n3,c\n';
  await assert.rejects(load(file, table.planned, table.query), { code: 'quarantine_unhandled' });
  const lines = [];
  const options = { key: ['id'], onQuarantine: ({ line }) => lines.push(line) };
  const { rowsIn, inserted, quarantined } = await load(file, table.planned, table.query, options);
  assert.deepEqual([rowsIn, inserted, quarantined, lines], [3, 2, 1, [3]]);
  await assert.rejects(load('id,name\nx,a\n3,b\n', table.planned, table.query, options), {
    code: 'key_exists',
    line: 3,
  });
});

test('a file with no rows writes nothing', async () => {
  const table = await newTable();
  assert.equal((await load('id,name\n', table.planned, table.query)).rowsIn, 0);
  table.assertUntouched();
});

test("the cure for a new column is one of load's options", async () => {
  const { planned, query } = await newTable();
  const file = 'id,name,city\n1,Ana,Porto\n';
  const error = await load(file, planned, query).catch((thrown) => thrown);
  const { inserted, warnings } = await load(file, planned, query, error.cures[0].convert);
  assert.deepEqual([error.code, inserted, warnings[0].code], ['new_column', 1, 'new_column']);
});

test('each cure for a duplicate lets the file load', async () => {
  const { planned, query } = await newTable();
  await query('CREATE UNIQUE INDEX one_each ON people (id)', []);
  await load(FILE, planned, query);
  for (const file of ['id,name\n1,a\n', 'id,name\n200,a\n200,b\n']) {
    const { cures } = await load(file, planned, query, { key: ['id'] }).catch((thrown) => thrown);
    for (const cure of cures) {
      const { updated, skipped } = await load(file, planned, query, { key: ['id'], ...cure.load });
      assert.equal(updated + skipped, 1);
    }
  }
});

describe('stopping', () => {
  const reason = new Error('stop');

  test('an abort at any statement before the move leaves nothing', async () => {
    const whole = await newTable();
    await load(FILE, whole.planned, whole.query, { key: ['id'] });
    for (const at of whole.calls.keys()) {
      const table = await newTable();
      const controller = new AbortController();
      const query = (sql, params) => {
        if (table.calls.length === at) controller.abort(reason);
        return table.query(sql, params);
      };
      const loading = load(FILE, table.planned, query, { key: ['id'], signal: controller.signal });
      if (at < whole.calls.length - 2) {
        await assert.rejects(loading, reason);
        table.assertUntouched();
      } else {
        assert.equal((await loading).inserted, table.count());
      }
    }
  });

  test('a signal that is aborted already sends nothing', async () => {
    const { planned, query, calls } = await newTable();
    await assert.rejects(load(FILE, planned, query, { signal: AbortSignal.abort(reason) }), reason);
    assert.deepEqual(calls, []);
  });

  test('an abort does not wait for a query that never answers', async () => {
    const { planned } = await newTable();
    const controller = new AbortController();
    const query = () => never(controller.abort(reason));
    await assert.rejects(load(FILE, planned, query, { signal: controller.signal }), reason);
  });

  test('a failed query does not wait for a file that stalls, and cancels it', async () => {
    const { planned } = await newTable();
    let isCancelled = false;
    const cancel = () => {
      isCancelled = true;
    };
    const query = () => {
      throw reason;
    };
    const loading = load(new ReadableStream({ pull: never, cancel }), planned, query);
    await assert.rejects(loading, { code: 'load_failed', cause: reason });
    assert.ok(isCancelled);
  });

  test('an error of the file or of a callback is passed on, and leaves nothing', async () => {
    const table = await newTable();
    async function* broken() {
      yield encode(FILE + rowsFrom(101, 100_000));
      throw reason;
    }
    const large = { ...table.planned, dialect: 'sqlite' };
    await assert.rejects(load(broken(), large, table.query), reason);
    const onProgress = () => {
      throw reason;
    };
    await assert.rejects(load(FILE, table.planned, table.query, { onProgress }), reason);
    table.assertUntouched();
  });

  test('a move that gave way to another writer is tried again', async () => {
    const table = await newTable();
    let clashes = 2;
    const query = async (sql, params) => {
      if (sql.includes('VALUES (-1)') && clashes-- > 0) throw new Error('database is locked');
      return table.query(sql, params);
    };
    assert.equal((await load(FILE, table.planned, query)).inserted, 100);
    assert.deepEqual([clashes, table.count()], [-1, 100]);
  });

  test('a driver that sends the move twice loads the rows once', async () => {
    const table = await newTable();
    const query = async (sql, params) => {
      if (sql.includes('VALUES (-1)')) await table.query(sql, params);
      return table.query(sql, params);
    };
    assert.equal((await load(FILE, table.planned, query)).inserted, 100);
    assert.equal(table.count(), 100);
  });

  test("with no staging, rows are in the caller's transaction", async () => {
    const table = await newTable();
    await table.query('BEGIN', []);
    const loading = load(FILE, table.planned, table.query, { staging: false });
    assert.equal((await loading).inserted, table.count());
    await table.query('ROLLBACK', []);
    table.assertUntouched();
    assert.ok(table.calls.every(({ sql }) => !sql.includes('staging')));
  });
});

test('a wrong option is refused before anything is sent', async () => {
  const { planned, query, calls } = await newTable();
  const mistakes = [
    [{ key: ['id) DO NOTHING; DROP TABLE people; --'] }, /not one of the plan's columns/],
    [{ key: [] }, /at least one/],
    [{ key: 'id' }, /options.key/],
    [{ onDuplicate: 'update' }, /needs a key/],
    [{ onDuplicate: 'replace' }, /options.onDuplicate/],
    [{ stage: false }, /stage/],
    [{ onProgress: true }, /must be a function/],
  ];
  for (const [options, message] of mistakes) {
    await assert.rejects(load(FILE, planned, query, options), { code: 'invalid_option', message });
  }
  await assert.rejects(load(FILE, planned), { code: 'invalid_option' });
  await assert.rejects(load(FILE, planned.schema, query), { code: 'invalid_plan' });
  assert.deepEqual(calls, []);
  await assert.rejects(
    load(FILE, planned, async () => ({ rows: [] })),
    { code: 'invalid_option' },
  );
});

test("a plan's names are data, and none of its SQL is run", async () => {
  const table = await newTable({}, { targetNames: { name: 'a"); DROP TABLE people; --' } });
  const planned = structuredClone(table.planned);
  planned.table = planned.sql = 'tampered';
  planned.statements = ['tampered'];
  for (const column of planned.columns) column.sqlName = column.targetType = 'tampered';
  assert.equal((await load(FILE, planned, table.query, { key: ['name'] })).inserted, 100);
  assert.ok(table.calls.every(({ sql }) => !sql.includes('tampered')));
});

describe('dialects', () => {
  test('one with no statements for it is pointed to convert', async () => {
    await registerDialect({ name: 'without', extends: 'sqlite', load: null });
    const schema = await infer(FILE);
    for (const dialect of ['bigquery', 'without']) {
      const loading = load(FILE, await plan(schema, dialect), assert.fail);
      await assert.rejects(loading, { code: 'load_unsupported', hint: /convert/ });
    }
    const unregistered = await plan(schema, { name: 'passing', extends: 'sqlite' });
    await assert.rejects(load(FILE, unregistered, assert.fail), { code: 'unknown_dialect' });
  });

  test('a mistake in the statements is refused with its path', async () => {
    const mistakes = [
      [{ statements: { move: 'INSERT INTO {tabel}' } }, /load.statements.move.*\{tabel\}/],
      [{ statements: { drop: null } }, /load.statements.*drop/],
      [{ parts: { source: '{keyed}' } }, /load.parts.*part of itself/],
      [{ lists: { names: { each: '{nome}' } } }, /load.lists.names.each/],
      [{ spelling: { binary: 'octal' } }, /load.spelling.binary/],
      [{ batchBytes: 0 }, /load.batchBytes/],
    ];
    for (const [section, message] of mistakes) {
      const definition = { name: 'wrong', extends: 'sqlite', load: section };
      await assert.rejects(registerDialect(definition), { code: 'invalid_dialect', message });
    }
  });

  test('d1 is SQLite with limits of its own, and can be extended', async () => {
    const wide = await infer(`${Array.from({ length: 101 }, (_, at) => `c${at}`)}\n`, {
      header: true,
    });
    await registerDialect({ name: 'd2', extends: 'd1' });
    for (const dialect of ['d1', 'd2'])
      await assert.rejects(plan(wide, dialect), { message: /100/ });
    const schema = await infer(FILE);
    const planned = await plan(schema, 'd2');
    assert.equal(planned.sql, (await plan(schema, 'sqlite')).sql);
    assert.deepEqual(planned.load.csv.statements, []);
  });

  test('a plan that 0.1.0 stored loads the rows that it converted', async (t) => {
    const postgres = await PGlite.create();
    t.after(() => postgres.close());
    const folder = new URL('../stored/0.1.0/', import.meta.url);
    const plans = readdirSync(folder)
      .filter((name) => name.endsWith('.json'))
      .map((name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8')))
      .filter(({ plan }) => plan.dialect === 'postgres' && plan.sql.startsWith('CREATE'));
    assert.ok(plans.length > 0);
    const query = async (sql, params) => (await postgres.query(sql, params)).rows;
    for (const { plan: stored, rows, converted } of plans) {
      await postgres.exec(`BEGIN; CREATE SCHEMA raw; ${stored.sql}`);
      const contents = () => query(`DELETE FROM ${stored.table} t RETURNING t::text`, []);
      const copy = stored.load.csv.statements[0].replace('STDIN', "'/dev/blob'");
      await postgres.query(copy, [], { blob: new Blob([converted.csv]) });
      const copied = await contents();
      await load(rows, stored, query, { onQuarantine() {} });
      assert.deepEqual(await contents(), copied);
      await postgres.exec('ROLLBACK');
    }
  });
});
