import { constants, contactsTable } from '../lib/database.js';
import { ContactsImport } from './contacts-import.jsx';

// The table is described for each request, and not while the site is built.
export const dynamic = 'force-dynamic';

export default async function Page() {
  return (
    <main>
      <h1>Contacts</h1>
      <ContactsImport into={await contactsTable()} constants={constants} />
      <p>
        <a href="/api/contacts">See the table's rows</a>
      </p>
    </main>
  );
}
