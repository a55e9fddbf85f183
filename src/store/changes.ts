/**
 * Something that a view shows has changed. A view refetches the topic, or just the record when the
 * change names one.
 */
export type Change = { topic: string; id?: string; detail?: unknown };

const listeners = new Set<(change: Change) => void>();

export function announce(change: Change): void {
  for (const listener of listeners) listener(change);
}

/** Returns the function that stops listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
