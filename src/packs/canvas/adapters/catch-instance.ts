type Callable = (...values: unknown[]) => unknown;

/**
 * Finds an object that a library keeps only in its closures. `provoke` sends it a harmless event,
 * and the library gives the object away as the `this` of a listener. Nothing stays patched.
 */
export function catchInstance<Instance>(
  isWanted: (candidate: Partial<Instance>) => boolean,
  provoke: () => void,
): Instance | undefined {
  const { call, apply } = Function.prototype;
  let found: Instance | undefined;

  function spy(callee: Callable, self: unknown, values: ArrayLike<unknown>): unknown {
    if (typeof self === 'object' && self && isWanted(self)) {
      found = self as Instance;
      // The listener is skipped, so the app never hears of the event.
      return undefined;
    }
    // Chart.js puts its listeners off to the next frame, and a hidden tab has none.
    if (self === window && typeof values[0] === 'function' && values.length === 1) {
      return values[0]();
    }
    return Reflect.apply(callee, self, values);
  }

  Object.assign(Function.prototype, {
    call(this: Callable, self: unknown, ...values: unknown[]) {
      return spy(this, self, values);
    },
    apply(this: Callable, self: unknown, values?: ArrayLike<unknown>) {
      return spy(this, self, values ?? []);
    },
  });
  try {
    provoke();
  } finally {
    Object.assign(Function.prototype, { call, apply });
  }
  return found;
}
