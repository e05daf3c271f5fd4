// The library on the page's own thread. The element has another instance, in its worker.
import { type Diagnostic, loadWasm, TypePivotError } from 'typepivot';

let loading: Promise<void> | undefined;

/** Loads the element's copy of the wasm, so that the browser fetches only one. */
export function engineReady(): Promise<void> {
  loading ??= loadWasm('element/typepivot.wasm').catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export function asDiagnostic(thrown: unknown): Diagnostic {
  if (thrown instanceof TypePivotError) return thrown;
  throw thrown;
}

/** Runs once, when the element is first on the screen. A visitor who never scrolls pays nothing. */
export function whenVisible(element: Element, start: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(element);
}
