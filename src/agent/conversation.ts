import { announce } from '../store/changes';
import type { ConversationParts, ConversationRecord, HistoryRecord } from '../store/conversations';
import type { CallEntry, Entry, EntryContent } from '../store/conversations-entries';
import type { CallRecord } from '../store/log-entry';

const SAVE_DELAY_MILLISECONDS = 250;

export type Save = (parts: ConversationParts) => Promise<void>;

/** A conversation in memory. Views hear of a change at once; the store gets changes in batches. */
export class Conversation {
  readonly entries: Entry[];
  private readonly history: HistoryRecord[];
  private readonly unsaved = new Set<Entry>();
  private savedHistory: number;
  private saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly id: string,
    parts: ConversationParts,
    private readonly store: Save,
  ) {
    this.entries = parts.entries;
    this.history = parts.history;
    this.savedHistory = parts.history.length;
  }

  add<Content extends EntryContent>(content: Content): Entry<Content> {
    const entry = { ...content, position: this.entries.length, createdAt: Date.now() };
    this.entries.push(entry);
    this.changed(entry);
    return entry;
  }

  changed(entry: Entry): void {
    announce({ topic: 'entry', id: this.id, detail: entry });
    this.saveSoon(entry);
  }

  /** Brings a call's card up to date with the log. */
  updateCard(record: CallRecord): void {
    const isAbout = ({ id }: CallRecord): boolean => id === record.id || id === record.parentId;
    const card = this.entries.findLast(
      (entry): entry is Entry<CallEntry> =>
        entry.kind === 'call' && (isAbout(entry.record) || entry.steps.some(isAbout)),
    );
    if (!card || card.record === record || card.steps.includes(record)) return;
    const step = card.steps.findIndex(({ id }) => id === record.id);
    if (record.id === card.record.id) card.record = record;
    else card.steps[step < 0 ? card.steps.length : step] = record;
    this.changed(card);
  }

  saveSoon(entry?: Entry): void {
    if (entry) this.unsaved.add(entry);
    // A failed save leaves its parts unsaved, so the next one that is awaited reports it.
    this.saveTimer ??= setTimeout(() => this.save().catch(() => {}), SAVE_DELAY_MILLISECONDS);
  }

  async save(conversation?: ConversationRecord): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const entries = [...this.unsaved];
    const start = this.savedHistory;
    this.savedHistory = this.history.length;
    this.unsaved.clear();
    try {
      await this.store({ conversation, entries, history: this.history.slice(start) });
    } catch (error) {
      this.savedHistory = Math.min(this.savedHistory, start);
      for (const entry of entries) this.unsaved.add(entry);
      throw error;
    }
  }

  remember(format: string, items: unknown[]): void {
    for (const item of items) {
      this.history.push({
        position: this.history.length,
        format,
        covers: this.entries.length,
        item,
      });
    }
    this.saveSoon();
  }

  /** The history since it was last in another format, and the entries of which it says nothing. */
  recall(format: string): { items: unknown[]; untold: Entry[] } {
    const start = this.history.findLastIndex((record) => record.format !== format) + 1;
    const records = this.history.slice(start);
    return {
      items: records.map(({ item }) => item),
      untold: this.entries.slice(records.at(-1)?.covers ?? 0),
    };
  }
}
