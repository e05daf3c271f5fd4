// A bare page with the element in a form, and what a customer does on the import screen.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { convert, describe, infer, plan, readChoices } from 'typepivot';
import { folder, visit } from './harness.mjs';

writeFileSync(
  join(folder, 'form.html'),
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Contacts</title>
  <meta name="color-scheme" content="light dark"><link rel="icon" href="/icon.svg">
  <script type="module" src="/element/index.js"></script>
  <main><h1>Contacts</h1><form><type-pivot></type-pivot></form></main>`,
);

export const tableOf = async (sql) => (await describe(sql, { dialect: 'postgres' }))[0];

export const CONTACTS = await tableOf(`
  CREATE TYPE tier AS ENUM ('free', 'pro');
  CREATE TABLE contacts (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, tenant_id integer NOT NULL, email text NOT NULL,
    full_name varchar(12), born date, credit numeric(10,2), plan tier, last_seen timestamptz, seats smallint)`);

const constants = { tenant_id: 7 };
export const IMPORTING = { into: CONTACTS, options: { constants }, labels: { email: 'E-mail' } };

/** The rows that a server gets by replaying the choices with its own table, as lines of CSV. */
export async function replayed(content, choices) {
  const data = Buffer.from(content);
  const schema = await infer(data, { ...readChoices(JSON.stringify(choices)), into: CONTACTS });
  const planned = await plan(schema, 'postgres', { constants });
  const rows = convert(data, planned, { onQuarantine() {} });
  return (await new Response(rows).text()).trimEnd().split('\n');
}

/** Opens the bare page, and assigns the element's properties. */
export async function embed(t, properties = IMPORTING, options = {}) {
  const user = await visit(t, { ...options, path: '/form.html' });
  await user.element.evaluate((element) => {
    window.events = [];
    for (const name of ['start', 'change', 'confirm']) {
      element.addEventListener(name, ({ detail }) => window.events.push({ name, detail }));
    }
  });
  await user.assign(properties);
  return Object.assign(user, {
    give: (name, content) => user.open(name, content, /Choose a file|Change file/),
    answer: (name) => user.settle(() => user.element.getByRole('radio', { name }).check()),
    title: () => user.element.getByRole('heading').innerText(),
    text: () => user.element.locator('.frame').innerText(),
    events: () => user.page.evaluate(() => JSON.stringify(window.events)).then(JSON.parse),
    /** The grid's rows, each as one line of its cells or of its reasons. */
    async rows() {
      const rows = await user.element.locator('tbody tr').allInnerTexts();
      return rows.map((row) => row.trim().replace(/\s*[\t\n]\s*/g, '|'));
    },
    /** The accessible name, more or less, of what has the focus. */
    focused: () =>
      user.element.evaluate(({ shadowRoot: { activeElement: control } }) =>
        (control?.ariaLabel ?? (control?.labels?.[0] ?? control)?.textContent ?? '').trim(),
      ),
  });
}
