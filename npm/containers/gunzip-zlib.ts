// For Node, Bun and Deno. Their zlib is three times as fast as one in JavaScript, and inflates the
// next chunk on another thread while the engine reads this one.
import type { ZlibOptions } from 'node:zlib';
import { nextTask } from '../pacer.js';
import type { Chunks, OnUsed } from './chunks.js';
import { damaged } from './refusals.js';

/** Each chunk costs a hand-over between threads, so few and large ones are best. */
const CHUNK_BYTES = 1024 * 1024;
/** Some input is always queued, so that zlib need not wait for this thread. */
const QUEUED_BYTES = 2 * 1024 * 1024;
/** zlib may be this many chunks ahead. As objects, they are not joined into one while they wait. */
const QUEUED_CHUNKS = 3;
const OPTIONS = {
  chunkSize: CHUNK_BYTES,
  writableHighWaterMark: QUEUED_BYTES,
  readableObjectMode: true,
  readableHighWaterMark: QUEUED_CHUNKS,
} as ZlibOptions;
/** zlib's thread is given its next job by the event loop, so that gets a turn after this much. */
const PIECE_BYTES = 128 * 1024;

let closedPort: MessagePort | undefined;

/**
 * zlib fills a new buffer for each chunk, and V8 lets 32 MB of them pile up before it collects any.
 * One that is transferred to a closed port is freed at once.
 */
function freeIfUsedUp({ buffer, byteOffset, length }: Uint8Array): void {
  // zlib goes on writing to a buffer until it is full.
  if (buffer.byteLength !== CHUNK_BYTES || byteOffset + length < CHUNK_BYTES) return;
  if (!closedPort) {
    closedPort = new MessageChannel().port1;
    closedPort.close();
  }
  closedPort.postMessage(null, [buffer]);
}

/** Inflates every member of a gzip, and checks its CRC. Zeros may pad the end. */
export async function* gunzip(chunks: Chunks, onUsed?: OnUsed): AsyncGenerator<Uint8Array> {
  // Imported here, as a program that reads plain files should not wait for them.
  const [{ createGunzip }, { pipeline }] = await Promise.all([
    import('node:zlib'),
    import('node:stream/promises'),
  ]);
  const inflater = createGunzip(OPTIONS);
  let bytes = 0;
  let bytesBeforePadding = 0;
  async function* copies() {
    for await (const chunk of chunks) {
      const last = chunk.findLastIndex(Boolean);
      if (last >= 0) bytesBeforePadding = bytes + last + 1;
      bytes += chunk.length;
      // A copy, because the source may reuse its buffer.
      yield new Uint8Array(chunk);
    }
  }
  // A failure of either side is met in the loop below.
  const feeding = pipeline(copies(), inflater);
  feeding.catch(() => {});
  try {
    for await (const chunk of inflater.iterator({ destroyOnReturn: false })) {
      onUsed?.(inflater.bytesWritten);
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        yield chunk.subarray(at, at + PIECE_BYTES);
        await nextTask();
      }
      freeIfUsedUp(chunk);
    }
    await feeding;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw typeof code === 'string' && code.startsWith('Z_') ? damaged(message, error) : error;
  } finally {
    inflater.destroy();
  }
  // zlib takes a zero after a member for the end, whatever follows it.
  if (inflater.bytesWritten < bytesBeforePadding) throw damaged('bytes follow its end');
}
