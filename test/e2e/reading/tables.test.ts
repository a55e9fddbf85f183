import { expect, test } from 'vitest';
import { buildApp, useRig } from '../../harness';
import { allParts, plain, refIn, repeat } from './outline';

const rig = useRig();

/** Draws only the rows in view, into nodes that it reuses. */
function virtualGrid(count, declaresRows) {
  return `<div role=grid ${declaresRows ? `aria-rowcount=${count + 1}` : ''}>
    <div role=row ${declaresRows ? 'aria-rowindex=1' : ''}><span role=columnheader>Name</span></div>
    <div id=view style="height:600px;overflow:auto"><div id=all style="position:relative;height:${count * 20}px">
      ${repeat(40, () => '<div role=row style="position:absolute;height:20px"><span role=gridcell></span></div>')}</div></div></div>
    <script>(view.onscroll = () => [...all.children].forEach((row, at) => {
      const index = Math.min(Math.floor(view.scrollTop / 20), ${count - 40}) + at;
      row.style.top = index * 20 + 'px';
      row.firstChild.textContent = 'Row ' + (index + 1);
      if (${declaresRows}) row.ariaRowIndex = index + 2;
    }))()</script>`;
}

test('a cell that spans is repeated in each of its places, and fields give their values', async () => {
  const tab = await rig.open(`<table><caption>Stock</caption><tr><th colspan=2>Item<th>Left
    <tr><td rowspan=2>Pen<td>a|b<td><input value=3><tr><td><td><input type=checkbox checked><tr hidden><td>Unseen</table>`);
  expect(plain(await tab.run('read_table')).split('\n')).toEqual([
    '[e] table "Stock": 3 rows, headers included.',
    'Item | Item | Left',
    'Pen | a\\|b | 3',
    'Pen |  | [x]',
  ]);
});

test('a table of 5,000 rows gives a bounded answer with its count, and the person gets every row', async () => {
  const tab = await rig.open(`<table>${repeat(5000, (n) => `<tr><td>Row ${n}<td>x`)}</table>`);
  const result = await tab.call('read_table');
  expect(result.value).toContain('5000 rows');
  expect(result.value.length).toBeLessThanOrEqual(16_000);
  const [{ rows }] = await rig.background.attachments(result.callId);
  expect([rows.length, rows.at(-1)]).toEqual([5000, ['Row 5000', 'x']]);
  expect((await allParts(tab, 'read_table')).join('').match(/Row \d+/g)).toHaveLength(5000);
});

test.each([
  [10_000, true],
  [500, false],
])(
  'every one of %i virtual rows is reached, and the grid is put back (rows declared: %s)',
  async (count, declaresRows) => {
    const tab = await rig.open(virtualGrid(count, declaresRows));
    if (declaresRows) expect(await tab.run('read_page')).toContain(`grid ${count + 1} rows`);
    await tab.page.evaluate(() => view.scrollTo(0, 300));
    const rows = (await allParts(tab, 'read_table')).join('\n').match(/Row \d+/g);
    expect([...new Set(rows)].join()).toBe(repeat(count, (n) => `,Row ${n}`).slice(1));
    expect(await tab.page.evaluate(() => view.scrollTop)).toBe(300);
  },
);

test('every row of an AG Grid is read as its own data has it', async () => {
  const tab = await rig.open((await rig.serve({}, buildApp('widgets'))).url('/plain.html'));
  await tab.page.waitForSelector('[role=gridcell]');
  await tab.page.evaluate(() =>
    widgets.grid.setGridOption('rowData', widgets.grid.getGridOption('rowData').slice(0, 1000)),
  );
  // A slow machine needs a second call, which repeats the rows at the seam.
  const read = new Set((await allParts(tab, 'read_table')).join('\n').match(/Part \d+ \| \d+/g));
  const rows = await tab.page.evaluate(() => widgets.grid.getGridOption('rowData'));
  expect([...read]).toEqual(rows.map(({ item, stock }) => `${item} | ${stock}`));
}, 180_000);

test('of several tables none is guessed: the refusal gives their refs', async () => {
  const tab = await rig.open('<table><tr><td>Cats</table><table><tr><td>Dogs</table>');
  const { status } = await tab.call('read_table');
  expect(await tab.run('read_table', { ref: refIn(status.message, 'Dogs') })).toMatch(
    /1 rows.*\nDogs$/,
  );
});

test.each([
  ['grid', virtualGrid(2000, true)],
  ['grid', virtualGrid(2000, false)],
  ['list', virtualGrid(2000, false).replace(/role=\w+/g, '')],
])(
  'find names a %s with undrawn rows, and scroll goes to a row by its text (%#)',
  async (kind, page) => {
    const tab = await rig.open(page);
    const ref = refIn(await tab.run('find', { query: 'Row 1421' }), `is a ${kind} that draws only`);
    expect(await tab.run('scroll', { ref, text: 'Row 1421' })).toContain('Row 1421');
    expect(await tab.run('scroll', { ref, text: 'Row 142' })).toMatch(/Row 142\b/);
    const top = await tab.page.evaluate(() => view.scrollTop);
    expect(Math.abs(141 * 20 - 300 - top)).toBeLessThan(40);
    expect((await tab.call('scroll', { ref, text: 'Row 2001' })).status.code).toBe('NOT_FOUND');
    expect(await tab.page.evaluate(() => view.scrollTop)).toBe(top);
  },
);

test('a far row of an AG Grid is scrolled to, and fill says how its cell may be edited', async () => {
  const tab = await rig.open((await rig.serve({}, buildApp('widgets'))).url('/plain.html'));
  await tab.page.waitForSelector('[role=gridcell]');
  const find = () => tab.run('find', { query: 'Part 221' });
  const ref = refIn(await find(), 'is a grid that draws only');
  expect(await tab.run('scroll', { ref, text: 'Part 221' })).toContain('Part 221');
  const { status } = await tab.call('fill', { ref: refIn(await find(), 'Part 221'), value: 'x' });
  expect(status.message).toContain('double: true may open its editor');
}, 180_000);
