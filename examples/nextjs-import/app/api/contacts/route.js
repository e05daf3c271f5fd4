import { infer, load, plan, readChoices, TypePivotError } from 'typepivot';
import { constants, contactsTable, query } from '../../../lib/database.js';

/** @param {Request} request */
export async function POST(request) {
  const form = await request.formData().catch(() => undefined);
  const file = form?.get('file');
  if (!(file instanceof Blob)) return Response.json({ message: 'Send a file.' }, { status: 400 });
  try {
    // Only the file and the choices come from the browser. The table and the plan are the server's.
    const choices = readChoices(form?.get('choices'));
    const schema = await infer(file, { ...choices, into: await contactsTable() });
    const planned = await plan(schema, 'postgres', { constants });
    const { inserted, updated, quarantined } = await load(file, planned, query, {
      key: ['tenant_id', 'email'],
      onDuplicate: 'update',
      // The customer has seen the rows with problems, and chosen to go on without them.
      onQuarantine() {},
    });
    return Response.json({ inserted, updated, skipped: quarantined });
  } catch (error) {
    if (!(error instanceof TypePivotError)) throw error;
    return Response.json({ code: error.code, message: error.message }, { status: 422 });
  }
}

/** Every tenant's rows, to show what an import has and has not changed. Not for a real site. */
export async function GET() {
  const columns = 'tenant_id, email, full_name, postcode, born::text, credit, is_admin';
  return Response.json(await query(`SELECT ${columns} FROM contacts ORDER BY id`, []));
}
