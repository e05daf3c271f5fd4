/**
 * Defines `<type-pivot>`. On a server, importing it does nothing.
 *
 * @module element
 */
import { TypePivot } from './type-pivot.js';

export type * from './api.js';

if (!customElements.get('type-pivot')) customElements.define('type-pivot', TypePivot);
