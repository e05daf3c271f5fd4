// Lines of the file as they are written: around an error, or left out at its end.
import { html, nothing } from 'lit';
import type { Screen } from '../screen.js';

const LINES_EACH_SIDE = 3;

interface Excerpt {
  label: string;
  from: number;
  to: number;
  encoding?: string;
  /** The line to mark. */
  current?: number;
}

/** It is empty while the lines are being found, and for a file that has none to show. */
export function excerptView(screen: Screen, name: string, wanted: Excerpt): unknown {
  const { file, worker } = screen.review;
  const { label, from, to, encoding, current } = wanted;
  const { value: lines, isPending } = screen.lookups.ask(name, [from, to, encoding], (signal) =>
    worker.call('excerpt', { file, from, to, encoding }, { signal }),
  );
  if (isPending || !lines?.length) return nothing;
  const lineView = ([line, text]: [number, string]) => html`
    <li aria-current=${line === current}>
      <span>${screen.words.review.lineNumber(line)}</span><code>${text}</code>
    </li>
  `;
  return html`<ol class="excerpt" aria-label=${label}>${lines.map(lineView)}</ol>`;
}

/** The lines around an error that stopped the scan. */
export function errorExcerpt(screen: Screen): unknown {
  const { line, file } = screen.review.error ?? {};
  if (!line) return nothing;
  return excerptView(screen, 'error', {
    label: screen.words.review.fileAroundLine(line),
    from: line - LINES_EACH_SIDE,
    to: line + LINES_EACH_SIDE,
    encoding: file?.encoding,
    current: line,
  });
}
