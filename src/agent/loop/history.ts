import type { Turn } from '../backend';
import type { Message, ModelMessage, ToolCall, ToolResult, UserMessage } from './model';

/** Each result is an item of its own, so that an interruption keeps those that were known. */
type ResultItem = ToolResult & { role: 'result' };

/** The store is only appended to. This stands for replacing the text of earlier items. */
type Withholding = { role: 'withhold'; positions: number[]; text: string };

type Item = UserMessage | ModelMessage | ResultItem | Withholding;

/** A shorter result frees too little to be worth losing. */
const BULKY_CHARACTERS = 500;

const NO_PICTURES = '\n[A picture came with this result, but you cannot see pictures.]';

/** The loop's history: what is stored, and the messages that it stands for. */
export class History {
  private readonly items: Item[] = [];

  constructor(private readonly turn: Pick<Turn, 'history' | 'remember'>) {
    for (const item of turn.history) this.apply(item as Item);
  }

  add(...items: Item[]): void {
    for (const item of items) this.apply(item);
    this.turn.remember(...items);
  }

  /** The calls of the last model message that have no result. */
  unanswered(): ToolCall[] {
    const start = this.lastModelPosition();
    const answered = this.items.slice(start + 1).filter(({ role }) => role === 'result').length;
    return (this.items[start] as ModelMessage | undefined)?.calls.slice(answered) ?? [];
  }

  /** Takes out what the model has not answered yet, or it would be blocked on every later turn. */
  withholdLatest(text: string): void {
    const positions = [...this.items.keys()].slice(this.lastModelPosition() + 1);
    this.add({ role: 'withhold', positions, text });
  }

  /** Takes out the bulky results that the model has already seen. Returns how many there were. */
  withholdOldResults(text: string): number {
    const positions = this.items
      .slice(0, Math.max(0, this.lastModelPosition()))
      .flatMap((item, position) =>
        item.role === 'result' && (item.text.length > BULKY_CHARACTERS || item.images.length > 0)
          ? [position]
          : [],
      );
    if (positions.length > 0) this.add({ role: 'withhold', positions, text });
    return positions.length;
  }

  hasImages(): boolean {
    return this.items.some((item) => item.role === 'result' && item.images.length > 0);
  }

  messages(withImages: boolean): Message[] {
    const messages: Message[] = [];
    for (const item of this.items) {
      const last = messages.at(-1);
      if (item.role === 'result') {
        const result =
          withImages || item.images.length === 0
            ? item
            : { ...item, text: item.text + NO_PICTURES, images: [] };
        if (last?.role === 'results') last.results.push(result);
        else messages.push({ role: 'results', results: [result] });
      } else if (item.role === 'user' && last?.role === 'user') {
        // Some chat templates refuse two user messages in a row.
        messages[messages.length - 1] = { role: 'user', text: `${last.text}\n\n${item.text}` };
      } else if (item.role !== 'withhold') {
        messages.push(item);
      }
    }
    return messages;
  }

  private lastModelPosition(): number {
    return this.items.findLastIndex(({ role }) => role === 'model');
  }

  private apply(item: Item): void {
    this.items.push(item);
    if (item.role !== 'withhold') return;
    for (const position of item.positions) {
      const old = this.items[position];
      if (old?.role === 'user') this.items[position] = { ...old, text: item.text };
      if (old?.role === 'result') this.items[position] = { ...old, text: item.text, images: [] };
    }
  }
}
