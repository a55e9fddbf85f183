import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { nextId } from '../../../src/store/id';
import { readLog, writeEntry } from '../../../src/store/log';

const titles = Array.from(
  { length: 1203 },
  (_, index) => `${index % 400 === 0 ? 'Rare' : 'Round'} ${index}`,
);
for (const title of titles) {
  writeEntry({
    kind: 'note',
    id: nextId(),
    startedAt: 0,
    caller: { id: 'a', name: 'Chat' },
    title,
  });
}

test('paging through the log gives every entry once, newest first', async () => {
  const seen = [];
  for (let page = await readLog({ limit: 100 }); page.length > 0; ) {
    seen.push(...page);
    page = await readLog({ limit: 100, before: page.at(-1).id });
  }
  expect(seen.map(({ title }) => title)).toEqual(titles.toReversed());
});

test('a filter searches the whole log', async () => {
  const found = await readLog({ filter: ' rare ', limit: 50 });
  expect(found.map(({ title }) => title)).toEqual(['Rare 1200', 'Rare 800', 'Rare 400', 'Rare 0']);
});
