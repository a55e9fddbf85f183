import type { Drawings } from './text';
import type { Renderers } from './three';

/** What the early script has seen. The pack is another bundle, so they meet on the window. */
type Watched = { fromStart: boolean; drawings: Drawings; renderers: Renderers };

const WATCHED = Symbol.for('siterig.canvas');

export function watched(): Watched | undefined {
  return Reflect.get(window, WATCHED);
}

export function startWatching(): Watched {
  const value: Watched = {
    fromStart: !document.body,
    drawings: new WeakMap(),
    renderers: new WeakMap(),
  };
  Object.defineProperty(window, WATCHED, { value });
  return value;
}
