import { beforeAll, expect, test } from 'vitest';
import { useRig } from '../../harness';
import { plain, refIn, repeat } from './outline';

const rig = useRig();
let tab = null;
const find = async (query) => plain(await tab.run('find', { query })).split('\n');

beforeAll(async () => {
  tab = await rig.open(`<p>You can delete people, or save them.</p>
    <table>${['Alice', 'Bob', 'Zoë'].map((name) => `<tr><td>${name}<td><button>Delete</button>`).join('')}</table>
    ${['Pens', 'Ink'].map((name) => `<div class=card><h3>${name}</h3><div><button>Buy</button></div></div>`).join('')}
    <button>Save draft</button><button>Save</button><label>Email <input></label>
    <ul>${repeat(2000, (n) => `<li><input type=checkbox> Item ${n}`)}</ul>
    <p>The very <em>last</em> words. <a href=/end>End</a></p>`);
});

test('like buttons are told apart by their rows, in page order, before mere text', async () => {
  expect(await find('delete')).toEqual([
    '[e] button "Delete" in row Alice',
    '[e] button "Delete" in row Bob',
    '[e] button "Delete" in row Zoë',
    '[e] You can delete people, or save them.',
  ]);
});

test.each([
  ['save', '[e] button "Save"'],
  ['Delete button in row zoe', '[e] button "Delete" in row Zoë'],
  ['buy ink', '[e] button "Buy" in row Ink'],
  ['email field', '[e] textbox "Email"'],
  ['checkbox item 19', '[e] checkbox in row Item 19'],
  ['link', '[e] link "End" /end'],
  ['very last words', '[e] The very last words. End'],
])('the best match for "%s" is %s', async (query, line) => {
  expect((await find(query))[0]).toBe(line);
});

test('many matches are bounded and counted, and none is said plainly', async () => {
  expect((await find('checkbox')).slice(30)).toEqual(['(1970 more: add words to narrow.)']);
  expect((await find('giraffe'))[0]).toMatch(/^No match/);
  expect((await tab.call('find', { query: ' ' })).status.code).toBe('INVALID_ARGUMENT');
});

test('find and read_page give an element the same ref', async () => {
  const ref = refIn(await tab.run('find', { query: 'email' }), 'Email');
  expect(refIn(await tab.run('read_page'), 'Email')).toBe(ref);
});
