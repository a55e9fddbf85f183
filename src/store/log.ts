import { announce } from './changes';
import { database } from './database';
import type { CallRecord, LogEntry } from './log-entry';

const ENTRIES_KEPT = 50_000;
/** Entries are written in batches, so that a read need not wait for the disk. */
const BATCH_MILLISECONDS = 50;
const SCAN_PAGE = 500;

const unwritten = new Map<string, LogEntry>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function writeEntry(entry: LogEntry): void {
  unwritten.set(entry.id, entry);
  timer ??= setTimeout(flushLog, BATCH_MILLISECONDS);
  announce({ topic: 'log', id: entry.id, detail: entry });
}

/** Resolves once every entry so far is stored. */
export async function flushLog(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const open = await database();
  if (unwritten.size === 0) return;
  const transaction = open.transaction('log', 'readwrite');
  const writes = [...unwritten.values()].map((entry) => transaction.store.put(entry));
  unwritten.clear();
  transaction.commit();
  await Promise.all([...writes, transaction.done]);
}

function searchText(entry: LogEntry): string {
  const words =
    entry.kind === 'note'
      ? [entry.title]
      : [entry.site, entry.action, entry.intent?.summary, ...entry.narration];
  const status = entry.kind === 'call' ? Object.values(entry.status ?? {}) : [];
  return [entry.caller.name, ...words, ...status].join('\n').toLowerCase();
}

export type LogQuery = { filter?: string; before?: string; limit: number };

/** Newest first. */
export async function readLog({ filter = '', before, limit }: LogQuery): Promise<LogEntry[]> {
  await flushLog();
  const { store } = (await database()).transaction('log');
  const wanted = filter.trim().toLowerCase();
  const found: LogEntry[] = [];
  let end = await store.openKeyCursor(before ? IDBKeyRange.upperBound(before, true) : null, 'prev');
  // A cursor costs a round trip for each entry, so it only marks off the pages that getAll reads.
  while (end && found.length < limit) {
    const last = end.key;
    end = await end.advance(wanted ? SCAN_PAGE : limit);
    const range = end ? IDBKeyRange.bound(end.key, last, true) : IDBKeyRange.upperBound(last);
    const page = ((await store.getAll(range)) as LogEntry[]).reverse();
    found.push(...page.filter((entry) => !wanted || searchText(entry).includes(wanted)));
  }
  return found.slice(0, limit);
}

export async function readCall(id: string): Promise<CallRecord | undefined> {
  await flushLog();
  const entry = (await (await database()).get('log', id)) as LogEntry | undefined;
  return entry?.kind === 'call' ? entry : undefined;
}

export async function lastUndoableCall(callerId: string): Promise<CallRecord | undefined> {
  await flushLog();
  const { store } = (await database()).transaction('log');
  for await (const cursor of store.index('caller').iterate(callerId, 'prev')) {
    const entry = cursor.value as LogEntry;
    if (entry.kind === 'call' && entry.undo && !entry.parentId) return entry;
  }
  return undefined;
}

/** The calls that a stopped background left behind. */
export async function unfinishedCalls(): Promise<CallRecord[]> {
  const index = (await database()).transaction('log').store.index('state');
  const states = ['running', 'waiting', 'committing'];
  return (await Promise.all(states.map((state) => index.getAll(state)))).flat() as CallRecord[];
}

async function deleteEntries(range: IDBKeyRange): Promise<void> {
  const open = await database();
  await Promise.all([open.delete('log', range), open.delete('attachments', range)]);
}

export async function trimLog(): Promise<void> {
  const { store } = (await database()).transaction('log');
  const newest = await store.openKeyCursor(null, 'prev');
  const excess = await newest?.advance(ENTRIES_KEPT);
  if (excess) await deleteEntries(IDBKeyRange.upperBound(excess.key));
}

export async function clearLog(): Promise<void> {
  await flushLog();
  await deleteEntries(IDBKeyRange.lowerBound(''));
  announce({ topic: 'log' });
}
