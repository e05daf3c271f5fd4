// Builds dist/element/. Only its React entry imports anything from outside the folder.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../scripts/run.mjs';

const folder = join(root, 'dist', 'element');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: root,
  outdir: folder,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
};
await build({
  ...common,
  entryPoints: { index: 'web/element/index.ts', worker: 'web/element/worker/main.ts' },
  loader: { '.css': 'text' },
  alias: { typepivot: './dist/web.js' },
});
await build({
  ...common,
  entryPoints: ['web/element/react.ts'],
  external: ['react', 'typepivot/element'],
  banner: { js: "'use client';" },
});
writeFileSync(join(folder, 'server.js'), '// A server has no elements to define.\nexport {};\n');
copyFileSync(join(root, 'dist', 'typepivot.wasm'), join(folder, 'typepivot.wasm'));
