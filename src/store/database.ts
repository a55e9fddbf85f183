import { type IDBPDatabase, openDB } from 'idb';

/**
 * Everything is kept in extension-origin IndexedDB, because content scripts can read and write
 * `storage.local`. Each table's records are typed by the module of this folder that owns it.
 */
type Tables = {
  /** By setting name. */
  settings: { key: string; value: unknown };
  /** API keys, by the endpoint for which they were entered. */
  keys: { key: string; value: unknown };
  /** By `origin`. */
  sites: { key: string; value: unknown };
  /** What each conversation or client has been granted, by `id`. */
  callers: { key: string; value: unknown };
  /** By `id`, which sorts by time. */
  log: { key: string; value: unknown; indexes: { state: string; caller: string } };
  /** Pictures and tables, by the id of their call. */
  attachments: { key: string; value: unknown };
  /** Pack files, by `name`. */
  packs: { key: string; value: unknown };
  /** Runs of an action over many rows, by `id`. */
  runs: { key: string; value: unknown };
  /** By `id`. */
  tasks: { key: string; value: unknown };
  /** By `id`. */
  conversations: { key: string; value: unknown };
  /** What the sidebar shows, by `[conversationId, position]`. */
  entries: { key: [string, number]; value: unknown };
  /** What the model is sent, by `[conversationId, position]`. */
  history: { key: [string, number]; value: unknown };
};

const FORMAT_VERSION = 1;

let connection: Promise<IDBPDatabase<Tables>> | undefined;

export function database(): Promise<IDBPDatabase<Tables>> {
  connection ??= openDB<Tables>('siterig', FORMAT_VERSION, {
    upgrade(created) {
      for (const table of ['settings', 'keys', 'attachments'] as const) {
        created.createObjectStore(table);
      }
      for (const table of ['callers', 'runs', 'tasks', 'conversations'] as const) {
        created.createObjectStore(table, { keyPath: 'id' });
      }
      for (const table of ['entries', 'history'] as const) {
        created.createObjectStore(table, { keyPath: ['conversationId', 'position'] });
      }
      created.createObjectStore('sites', { keyPath: 'origin' });
      created.createObjectStore('packs', { keyPath: 'name' });
      const log = created.createObjectStore('log', { keyPath: 'id' });
      log.createIndex('state', 'state');
      log.createIndex('caller', 'caller.id');
    },
  });
  return connection;
}
