/**
 * The library: `import { infer, plan, load } from 'typepivot'`.
 * @module typepivot
 */
export { type Choices, type ColumnChoices, readChoices } from './choices.js';
export type { Code } from './codes.js';
export * from './contracts.js';
export * from './convert.js';
export type * from './convert-options.js';
export * from './describe.js';
export type * from './dialect-definition.js';
export type * from './dialect-names.js';
export { type Cure, type Diagnostic, TypePivotError } from './errors.js';
export type * from './facts.js';
export * from './infer.js';
export type * from './infer-options.js';
export * from './load.js';
export * from './load-wasm.js';
export { mergeOptions } from './merge-options.js';
export * from './plan.js';
export type * from './plan-options.js';
export type * from './schema.js';
export type * from './vocabulary.js';
