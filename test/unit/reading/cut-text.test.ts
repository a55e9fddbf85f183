import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutText } from '../../../src/page/outline/bookmarks';

const texts = fc.string({
  unit: fc.constantFrom('a', ' ', '\n', '😀'),
  maxLength: 80,
  size: 'max',
});

test('a cut fits its budget, splits no character, and drops at most the space that it falls on', () => {
  const property = fc.property(texts, fc.integer({ min: 2, max: 40 }), (text, budget) => {
    const [fits, rest] = cutText(text, budget);
    expect(fits.length).toBeLessThanOrEqual(budget);
    expect([fits.isWellFormed(), rest.isWellFormed()]).toEqual([true, true]);
    expect(['', ' ', '\n'].map((gap) => fits + gap + rest)).toContain(text);
  });
  fc.assert(property, { seed: 1 });
});
