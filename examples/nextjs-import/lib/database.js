import { PGlite } from '@electric-sql/pglite';
import { describe } from 'typepivot';

const TABLES = `
  CREATE TABLE contacts (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant_id integer NOT NULL,
    email text NOT NULL,
    full_name varchar(80),
    postcode text,
    born date,
    credit numeric(10,2),
    is_admin boolean NOT NULL DEFAULT false,
    UNIQUE (tenant_id, email)
  );
  INSERT INTO contacts (tenant_id, email, full_name)
    VALUES (7, 'ana@example.com', 'Ana'), (8, 'ana@example.com', 'Another tenant''s Ana');`;

/** All that a customer's file may set. No choice of theirs can reach any other column. */
const IMPORTED = ['email', 'full_name', 'postcode', 'born', 'credit'];

async function open() {
  const database = new PGlite();
  await database.exec(TABLES);
  return database;
}

// The page and the route are bundled apart, and must share the one database in memory.
const shared = /** @type {{ contactsDatabase?: Promise<PGlite> }} */ (globalThis);

/**
 * With a server, this is `(await pool.query(sql, params)).rows`.
 * @type {import('typepivot').Query}
 */
export async function query(sql, params) {
  shared.contactsDatabase ??= open();
  const { rows } = await (await shared.contactsDatabase).query(sql, params);
  return /** @type {Record<string, unknown>[]} */ (rows);
}

/** The columns that every row gets from the server. An application takes them from its session. */
export const constants = { tenant_id: 7 };

/** The table, with only the columns that an import writes. */
export async function contactsTable() {
  const [table] = await describe(query, { dialect: 'postgres', table: 'contacts' });
  const columns = table.columns.filter(({ name }) => IMPORTED.includes(name) || name in constants);
  return { ...table, columns };
}
