// The TypeScript types that come from the dialects' definitions and from their JSON Schema.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { definitions } from '../definitions.mjs';
import { textOf } from '../generated.mjs';
import { npmProgram, root } from '../run.mjs';

const SCHEMA = 'src/dialect/dialect.schema.json';
const json2ts = fileURLToPath(new URL('node_modules/.bin/json2ts', import.meta.url));

/** The parts of a definition that get a name. The others are written where they are used. */
const PARTS = {
  type: ['TypeDefinition', 'One type of a dialect.'],
  nameLimits: ['NameLimits', 'What the name of a column or a table may be.'],
  loaderFormat: ['LoaderDefinition', "How the system's bulk loader takes one format."],
  loadForm: ['LoadForm', 'A statement of `load`.'],
};

/** @type {(program: string, args: string[], input: string) => string} */
const filter = (program, args, input) =>
  execFileSync(program, args, { cwd: root, input, encoding: 'utf8' });

/** @param {string} source */
const formatted = (source) =>
  filter(npmProgram('biome'), ['format', '--stdin-file-path=npm/generated.ts'], source);

/** The JSON Schema, restated where the generator would lose a rule or coin a name. */
function schemaForGenerator() {
  const schema = JSON.parse(textOf(SCHEMA));
  for (const [key, [title, summary]] of Object.entries(PARTS)) {
    const part = schema.$defs[key];
    Object.assign(part, { title, description: `${summary} ${part.description ?? ''}`.trim() });
  }
  schema.title = 'DialectDefinition';

  /** @type {(key: string, node: any) => unknown} */
  const restate = (key, node) => {
    if (key === 'minItems' || key === 'maxItems') return undefined;
    if (node?.$ref && !(node.$ref.split('/').at(-1) in PARTS)) {
      const steps = /** @type {string[]} */ (node.$ref.split('/').slice(1));
      return steps.reduce((parent, step) => parent[step], schema);
    }
    if (!node?.propertyNames?.enum) return node;
    const { propertyNames, additionalProperties, ...rest } = node;
    const keys = /** @type {string[]} */ (propertyNames.enum);
    const properties = Object.fromEntries(keys.map((name) => [name, additionalProperties]));
    return { ...rest, properties, additionalProperties: false };
  };
  return JSON.stringify({ ...schema, if: undefined }, restate);
}

function definitionTypes() {
  const source = filter(json2ts, ['--bannerComment='], schemaForGenerator());
  const withShortComments = source.replace(/\/\*\*\n +\* (.*)\n +\*\//g, '/** $1 */');
  return formatted(`// Written by \`npm run docs:api\` from ${SCHEMA}.\n\n${withShortComments}`);
}

function nameTypes() {
  /** @param {string[]} names */
  const union = (names) => names.map((name) => `'${name}'`).join(' | ');
  return formatted(`// Written by \`npm run docs:api\` from src/dialect/definitions/.

/** The dialects that need no registering. */
export type BuiltInDialect = ${union(definitions.map(({ name }) => name))};

/** A built-in dialect, an alias of one such as \`postgresql\`, or a name that you registered. */
export type DialectName = BuiltInDialect | (string & {});
`);
}

/** Each file's text, by its path. */
export const dialectTypes = () => ({
  'npm/dialect-definition.ts': definitionTypes(),
  'npm/dialect-names.ts': nameTypes(),
});
