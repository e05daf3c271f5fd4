/**
 * `<type-pivot>` as a React component. It can be imported and rendered on a server.
 *
 * @module react
 */
import { createComponent } from '@lit/react';
import * as React from 'react';
// By the package's name, so that a server gets the entry that needs no DOM.
import 'typepivot/element';
import type { TypePivotElement, TypePivotEventMap } from './api.js';

export type * from './api.js';

/** The element's properties that hold objects, which React 18 and server HTML cannot pass. */
const OBJECTS = ['into', 'labels', 'options', 'definitions', 'strings'] as const;

/** The element's properties and events, and the attributes of any HTML element. */
export interface TypePivotProps
  extends Omit<React.HTMLAttributes<TypePivotElement>, 'onChange' | 'children'>,
    Partial<Pick<TypePivotElement, (typeof OBJECTS)[number] | 'dialect' | 'locale'>> {
  /** Default: the system's. */
  theme?: 'light' | 'dark';
  /** Work has begun, so the last result is out of date. */
  onStart?(event: TypePivotEventMap['start']): void;
  /** The work has settled on a new result. */
  onChange?(event: TypePivotEventMap['change']): void;
  /** In import mode, the customer has pressed the button that imports. */
  onConfirm?(event: TypePivotEventMap['confirm']): void;
}

// @lit/react reads a class only to learn which props to assign, and a server has no real one. It
// assigns them on each render, so `dialect`, which the user can change, is left to React.
class Assigned {}
for (const name of OBJECTS) Object.defineProperty(Assigned.prototype, name, { value: undefined });

const Wrapped: React.ElementType = createComponent({
  react: React,
  tagName: 'type-pivot',
  elementClass: Assigned as new () => HTMLElement,
  events: { onStart: 'start', onChange: 'change', onConfirm: 'confirm' },
});

const neverChanges = () => () => {};

/**
 * The review screen or, given `into`, the import screen. Its `ref` is the element.
 *
 * @example
 * ```tsx
 * <TypePivot into={contacts} onConfirm={({ detail }) => detail.waitUntil(send(detail))} />;
 * ```
 */
export const TypePivot: React.ForwardRefExoticComponent<
  TypePivotProps & React.RefAttributes<TypePivotElement>
> = React.forwardRef(function TypePivot(props, ref) {
  // Until hydration the element has no `into`, and would show customers the wrong screen.
  const hasProps = React.useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return React.createElement(Wrapped, {
    ...props,
    ref,
    hidden: props.hidden || !hasProps || undefined,
  });
});
