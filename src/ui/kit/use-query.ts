import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { toStatus } from '../../action/status';
import { RESTARTED } from '../../commands/client';
import { useChanges } from './use-changes';

/** With neither a value nor an error, the first answer is still on its way. */
export type Query<Value> = { value?: Value; error?: string; refetch(): void };

/**
 * What `ask` answers, asked again whenever one of `topics` changes. `key` stands for whatever `ask`
 * depends on: an answer is shown only under the key for which it was asked.
 */
export function useQuery<Value>(
  ask: () => Promise<Value>,
  topics: readonly string[],
  key: string | number = '',
): Query<Value> {
  const [answer, setAnswer] = useState<{ key: typeof key; value?: Value; error?: string }>();
  const latestRefresh = useRef(() => {});
  const refetch = useCallback(() => latestRefresh.current(), []);
  const askLatest = useEffectEvent(ask);

  useEffect(() => {
    let wanted = true;
    let asking = false;
    let outdated = false;
    // A burst of changes costs one more question, not one each.
    async function refresh(): Promise<void> {
      outdated = true;
      if (asking) return;
      asking = true;
      while (outdated && wanted) {
        outdated = false;
        const outcome = await askLatest().then(
          (value) => ({ value }),
          (error) => ({ error: toStatus(error).message }),
        );
        if (wanted) setAnswer({ key, ...outcome });
      }
      asking = false;
    }
    latestRefresh.current = refresh;
    void refresh();
    return () => {
      wanted = false;
    };
  }, [key]);

  useChanges(({ topic }) => {
    if (topic === RESTARTED || topics.includes(topic)) refetch();
  });

  return { ...(answer?.key === key && answer), refetch };
}
