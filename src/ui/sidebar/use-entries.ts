import { useEffect, useRef, useState } from 'react';
import { background, RESTARTED } from '../../commands/client';
import type { Change } from '../../store/changes';
import type { Entry, ReplyGrowth } from '../../store/conversations-entries';
import { useChanges } from '../kit/use-changes';

function apply(entries: Entry[], { topic, detail }: Change): Entry[] {
  if (topic === 'entry') {
    const entry = detail as Entry;
    return entries.toSpliced(entry.position, 1, entry);
  }
  const { position, field, offset, text } = detail as ReplyGrowth;
  const reply = entries[position];
  if (reply?.kind !== 'reply') return entries;
  return entries.with(position, { ...reply, [field]: reply[field].slice(0, offset) + text });
}

type Loaded = { conversationId: string; entries?: Entry[]; error?: string };

/** A conversation's entries: fetched once, then kept up to date from the changes alone. */
export function useEntries(conversationId: string | undefined): Omit<Loaded, 'conversationId'> {
  const [loaded, setLoaded] = useState<Loaded>();
  const [restarts, setRestarts] = useState(0);
  /** Present during a fetch, whose answer may be older than the changes that arrive meanwhile. */
  const missed = useRef<Change[]>(undefined);

  useEffect(() => {
    if (!conversationId) return;
    const changes: Change[] = [];
    missed.current = changes;
    function finish(outcome: Loaded): void {
      if (missed.current !== changes) return;
      missed.current = undefined;
      setLoaded(outcome);
    }
    background.entries(conversationId).then(
      (entries) => finish({ conversationId, entries: changes.reduce(apply, entries) }),
      (error: Error) => finish({ conversationId, error: error.message }),
    );
  }, [conversationId, restarts]);

  useChanges((change) => {
    if (change.topic === RESTARTED) setRestarts((count) => count + 1);
    if (change.id !== conversationId || !['entry', 'reply'].includes(change.topic)) return;
    if (missed.current) missed.current.push(change);
    else setLoaded((last) => last?.entries && { ...last, entries: apply(last.entries, change) });
  });

  return loaded && loaded.conversationId === conversationId ? loaded : {};
}
