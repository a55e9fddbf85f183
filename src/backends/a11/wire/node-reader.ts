import type { Refusal } from '../../../action/status';
import { failureIn, isNothing, isStatus } from './chunks';
import { WireFault } from './fault';
import type { Chunk, Fragment } from './messages';

/** How many fragments may wait for one that should have come before them. */
const EARLY_FRAGMENTS = 1024;

export type NodeListener = {
  /** Gets each value in order, with its media type filled in. */
  onChunk(chunk: Chunk): void;
  /** `marked` tells a stream that its writer ended from one that it never wrote to. */
  onEnd(end: { failure?: Refusal; marked: boolean }): void;
};

/** Turns one node's fragments, which may overtake each other, into values in order and one end. */
export class NodeReader {
  private readonly early = new Map<number, Fragment>();
  private next = 0;
  private mediaType = '';
  private ended = false;

  constructor(private readonly listener: NodeListener) {}

  add(fragment: Fragment): void {
    if (this.ended) return;
    if (isStatus(fragment.chunk)) {
      this.end(failureIn(fragment.chunk.data));
      return;
    }
    const position = fragment.position ?? this.next;
    if (position < this.next || this.early.has(position)) throw new WireFault('a fragment twice');
    if (this.early.size === EARLY_FRAGMENTS) throw new WireFault('fragments far out of order');
    this.early.set(position, fragment);
    for (let due = this.early.get(this.next); due; due = this.early.get(this.next)) {
      this.early.delete(this.next++);
      this.deliver(due);
    }
  }

  private deliver({ chunk, continued }: Fragment): void {
    this.mediaType = chunk.mediaType || this.mediaType;
    if (!isNothing(chunk)) this.listener.onChunk({ ...chunk, mediaType: this.mediaType });
    if (!continued) this.end();
  }

  private end(failure?: Refusal): void {
    // Going on would run an action on part of a list, or show an answer with a hole in it.
    if (!failure && this.early.size > 0) throw new WireFault('a stream with a fragment missing');
    this.ended = true;
    this.listener.onEnd({ failure, marked: this.next > 0 });
  }
}
