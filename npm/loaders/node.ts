// Node and Bun.
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WasmSource } from '../wasm-source.js';
import { fetchBytes } from './fetched.js';

export { gunzip } from '../containers/gunzip-zlib.js';

function packagedBytes(): Promise<BufferSource> {
  const address = new URL('./typepivot.wasm', import.meta.url);
  if (!String(address).startsWith('/')) return readBytes(address);
  // In a server component, Next.js makes that the path at which a browser would ask for the file.
  const beside = join(dirname(fileURLToPath(import.meta.url)), 'typepivot.wasm');
  return readFile(beside) as Promise<BufferSource>;
}

/** Compiled on this thread, as that takes less time than handing it to another. */
export const packagedWasm = async (): Promise<WasmSource> =>
  new WebAssembly.Module(await packagedBytes());

/** The bytes at a URL, or in the file at a path. */
export function readBytes(address: URL | string): Promise<BufferSource> {
  const text = String(address);
  if (/^(https?|data|blob):/.test(text)) return fetchBytes(text);
  return readFile(text.startsWith('file:') ? new URL(text) : text) as Promise<BufferSource>;
}
