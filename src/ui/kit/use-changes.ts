import { useEffect, useEffectEvent } from 'react';
import { watchChanges } from '../../commands/client';
import type { Change } from '../../store/changes';

const listeners = new Set<(change: Change) => void>();

// One port serves the whole page, and tells the background that the page is open.
watchChanges((change) => {
  for (const listener of listeners) listener(change);
});

export function useChanges(listener: (change: Change) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => {
    const subscription = (change: Change): void => hear(change);
    listeners.add(subscription);
    return () => void listeners.delete(subscription);
  }, []);
}
