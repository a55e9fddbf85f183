import type { Entry } from './conversations-entries';
import { database } from './database';

export type ConversationRecord = {
  id: string;
  updatedAt: number;
  /** Found set when the background starts, it means that a turn was interrupted. */
  running: boolean;
};

export type HistoryRecord = {
  position: number;
  /** The backend's name for the format of `item`. */
  format: string;
  /** How many entries the conversation had when this was added. The model knows of those. */
  covers: number;
  item: unknown;
};

export type ConversationParts = {
  conversation?: ConversationRecord;
  entries: Entry[];
  history: HistoryRecord[];
};

export async function loadConversation(id: string): Promise<ConversationParts> {
  const open = await database();
  const range = IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);
  const [conversation, entries, history] = await Promise.all([
    open.get('conversations', id),
    open.getAll('entries', range),
    open.getAll('history', range),
  ]);
  return { conversation, entries, history } as ConversationParts;
}

/** Writes only the given parts, all or none, so that a round costs the same however late it comes. */
export async function saveParts(conversationId: string, parts: ConversationParts): Promise<void> {
  const transaction = (await database()).transaction(
    ['conversations', 'entries', 'history'],
    'readwrite',
  );
  const writes = (['entries', 'history'] as const).flatMap((table) =>
    parts[table].map((part) => transaction.objectStore(table).put({ ...part, conversationId })),
  );
  const record =
    parts.conversation && transaction.objectStore('conversations').put(parts.conversation);
  transaction.commit();
  await Promise.all([...writes, record, transaction.done]);
}
