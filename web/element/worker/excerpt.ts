// Some lines of a text file, wherever they are in it.
import type { Task } from './task.js';
import { GZIP_START, startsWith, ZIP_START } from './watched.js';

const MAX_LINE_LENGTH = 300;
const LINE_END = /\r\n?|\n/;

/** The lines `from` to `to`, each with its number. A workbook or a zip gives none. */
export async function excerpt(
  { file, from, to, encoding }: { file: Blob; from: number; to: number; encoding?: string },
  { signal }: Task,
): Promise<[line: number, text: string][]> {
  if (await startsWith(file, ZIP_START)) return [];
  const bytes = (await startsWith(file, GZIP_START))
    ? file.stream().pipeThrough(new DecompressionStream('gzip'))
    : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding), { signal }).getReader();
  const lines: [number, string][] = [];
  let line = 1;
  let unfinished = '';
  let endedInReturn = false;
  while (line <= to) {
    const { value } = await reader.read();
    if (value === undefined) {
      if (unfinished && line >= from) lines.push([line, unfinished]);
      return lines;
    }
    const text = endedInReturn && value.startsWith('\n') ? value.slice(1) : value;
    endedInReturn = value.endsWith('\r');
    const parts = (unfinished + text).split(LINE_END);
    unfinished = parts.pop()?.slice(0, MAX_LINE_LENGTH) ?? '';
    for (const part of parts) {
      if (line >= from && line <= to) lines.push([line, part.slice(0, MAX_LINE_LENGTH)]);
      line++;
    }
  }
  await reader.cancel();
  return lines;
}
