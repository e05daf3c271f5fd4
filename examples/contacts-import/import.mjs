import { openAsBlob } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { describe, infer, load, plan, TypePivotError } from 'typepivot';

// The application's database. With a server, this is `new pg.Pool()`, and `query` stays the same.
const db = new PGlite();
await db.exec(`
  CREATE TABLE contacts (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant_id integer NOT NULL,
    email text NOT NULL,
    name text,
    postcode text,
    credit numeric(10,2),
    note text,
    UNIQUE (tenant_id, email)
  );
  INSERT INTO contacts (tenant_id, email, name, note)
    VALUES (7, 'ana@example.com', 'Ana', 'prefers calls');`);

/** @type {(sql: string, params: string[]) => Promise<unknown[]>} */
const query = async (sql, params) => (await db.query(sql, params)).rows;

try {
  const file = await openAsBlob(process.argv[2] ?? new URL('contacts.csv', import.meta.url));
  const [contacts] = await describe(query, { dialect: 'postgres', table: 'contacts' });
  const schema = await infer(file, { into: contacts, mapping: { email: 'E-mail address' } });
  const planned = await plan(schema, 'postgres', { constants: { tenant_id: 7 } });
  const { inserted, updated } = await load(file, planned, query, {
    key: ['tenant_id', 'email'],
    onDuplicate: 'update',
  });
  console.log(`${inserted} added, ${updated} updated`);
  console.table(
    await query('SELECT email, name, postcode, credit, note FROM contacts ORDER BY id', []),
  );
} catch (error) {
  if (!(error instanceof TypePivotError)) throw error;
  console.error(`${error.message}\n${error.hint}`);
  process.exitCode = 1;
} finally {
  await db.close();
}
