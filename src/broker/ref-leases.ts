import { z } from 'zod';
import { limits } from '../action/limits';
import { defineSetting } from '../store/setting';

/** Stored, because a conversation may quote a ref long after its page has gone. */
const storedNext = defineSetting('next-ref', z.int().default(1));

export type Lessee = { refLeases: number[] };

type Lease = { lessee: Lessee; from: number; unanswered: number };

/** The lowest number that no document is known to have used. */
let next = 1;
/** Only this lease may use numbers from `next` on. Every earlier one lies wholly below it. */
let current: Lease | undefined;

export async function loadRefLeases(): Promise<void> {
  next = Math.max(next, await storedNext.get());
}

export function markUsed(nextRef: number): void {
  if (nextRef <= next) return;
  next = nextRef;
  void storedNext.set(next);
}

/**
 * Lets a document number new refs from `from` until it answers. Numbers stay dense, and so cheap in
 * tokens: a gap opens only when another document has not yet said how many it used.
 */
export function leaseRefs(lessee: Lessee): { from: number; settle(nextRef: number): void } {
  if (current?.lessee !== lessee) {
    if (current?.unanswered) markUsed(current.from + limits.refsPerCall);
    current = { lessee, from: next, unanswered: 0 };
    if (lessee.refLeases.at(-1) !== next) lessee.refLeases.push(next);
  }
  const lease = current;
  const from = next;
  lease.from = from;
  lease.unanswered++;
  return {
    from,
    settle(nextRef) {
      lease.unanswered--;
      markUsed(Math.min(nextRef, lease.from + limits.refsPerCall));
      // An unused lease would claim the refs of whichever document starts at the same number.
      if (lease === current && !lease.unanswered && lessee.refLeases.at(-1) === next) {
        lessee.refLeases.pop();
        current = undefined;
      }
    },
  };
}

/** The one that took the last lease at or below the ref's number. If it is wrong, it says stale. */
export function ownerOf<Owner extends Lessee>(ref: string, lessees: Owner[]): Owner | undefined {
  const number = Number(/^e(\d+)$/.exec(ref)?.[1]);
  const startOf = ({ refLeases }: Owner): number => refLeases.findLast((at) => at <= number) ?? 0;
  return lessees.filter(startOf).sort((a, b) => startOf(b) - startOf(a))[0];
}
