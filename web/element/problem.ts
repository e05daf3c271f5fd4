import type { Diagnostic, FileShape } from 'typepivot';

/** An error as plain data, which can cross from the worker and be shown. */
export type Problem = Diagnostic & { file?: FileShape };

/** The library's own hint is for programs that can load the wasm themselves. */
const WASM_HINT =
  "Serve typepivot.wasm beside the element's script, and allow 'wasm-unsafe-eval' in the page's content security policy.";

export function toProblem(thrown: unknown): Problem {
  const { code, message, column, line, cell, option, hint, cures, file } = Object(
    thrown,
  ) as Partial<Problem>;
  // A DOMException's code is a number.
  const name = typeof code === 'string' ? code : 'unexpected_error';
  return {
    code: name,
    message: message ?? String(thrown),
    column,
    line,
    cell,
    option,
    hint: code === 'wasm_load_failed' ? WASM_HINT : hint,
    cures,
    file,
  };
}
