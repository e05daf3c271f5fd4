// What the manual's examples take as given. A block that is a fragment may use these names freely.
type Library = typeof import('typepivot');

declare const convert: Library['convert'];
declare const describe: Library['describe'];
declare const fromContract: Library['fromContract'];
declare const fromManifest: Library['fromManifest'];
declare const infer: Library['infer'];
declare const load: Library['load'];
declare const loadWasm: Library['loadWasm'];
declare const matchTables: Library['matchTables'];
declare const merge: Library['merge'];
declare const mergeOptions: Library['mergeOptions'];
declare const plan: Library['plan'];
declare const readChoices: Library['readChoices'];
declare const registerDialect: Library['registerDialect'];
declare const toContract: Library['toContract'];
declare const TypePivot: typeof import('typepivot/react').TypePivot;
declare const openAsBlob: typeof import('node:fs').openAsBlob;

declare const file: File;
declare const form: FormData;
declare const files: File[];
declare const dump: string;
declare const options: import('typepivot').InferOptions;
declare const choices: import('typepivot').InferSettings;
declare const schema: import('typepivot').Schema;
declare const contacts: import('typepivot').Schema;
declare const planned: import('typepivot').Plan;
declare const query: import('typepivot').Query;
declare const manifest: object;
declare const registry: string;
declare const send: (confirmed: import('typepivot/element').Confirmation) => Promise<unknown>;
declare const submitButton: HTMLButtonElement;

interface Driver {
  query(sql: string, params?: string[]): Promise<{ rows: Record<string, unknown>[] }>;
  query(copy: import('node:stream').Writable): import('node:stream').Writable;
}
declare const client: Driver;
declare const pool: Driver & { connect(): Promise<Driver & { release(): void }> };

declare module 'pg-copy-streams' {
  export function from(sql: string): import('node:stream').Writable;
}
