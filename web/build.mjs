// Builds dist/element/, which imports nothing from outside itself.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../scripts/run.mjs';

const folder = join(root, 'dist', 'element');

await build({
  absWorkingDir: root,
  entryPoints: { index: 'web/element/index.ts', worker: 'web/element/worker/main.ts' },
  outdir: folder,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.css': 'text' },
  alias: { typepivot: './dist/web.js' },
});
copyFileSync(join(root, 'dist', 'typepivot.wasm'), join(folder, 'typepivot.wasm'));
