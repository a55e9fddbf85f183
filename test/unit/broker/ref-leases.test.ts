import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leaseRefs, ownerOf } from '../../../src/broker/ref-leases';

const step = fc.record({
  kind: fc.constantFrom('ask', 'take', 'answer'),
  document: fc.nat(2),
  count: fc.nat(50),
});

test('however calls overlap, no two documents use one number, and each ref finds its owner', () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const documents = [0, 1, 2].map(() => ({ refLeases: [], next: 0, open: [] }));
    const owners = new Map();
    for (const { kind, document: index, count } of steps) {
      const document = documents[index];
      if (kind === 'ask') {
        const lease = leaseRefs(document);
        document.next = Math.max(document.next, lease.from);
        document.open.push(lease);
      }
      if (kind === 'answer') document.open.shift()?.settle(document.next);
      for (let taken = 0; kind === 'take' && document.open.length > 0 && taken < count; taken++) {
        expect(owners.has(document.next)).toBe(false);
        owners.set(document.next++, document);
      }
    }
    for (const [number, owner] of owners) expect(ownerOf(`e${number}`, documents)).toBe(owner);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('numbers stay dense while documents take turns', () => {
  const [first, second] = [{ refLeases: [] }, { refLeases: [] }];
  const lease = leaseRefs(first);
  lease.settle(lease.from + 7);
  expect(leaseRefs(second).from).toBe(lease.from + 7);
});
