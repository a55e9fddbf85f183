import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { refIn } from './outline';

const rig = useRig();

async function openWithRef(html, words) {
  const tab = await rig.open(html);
  const ref = refIn(await tab.run('read_page'), words);
  const isUsable = async () => !(await tab.call('read_page', { ref })).status;
  return { tab, ref, isUsable };
}

test('a ref stays with its element when the page grows, and goes stale with it', async () => {
  const { tab, ref, isUsable } = await openWithRef('<button id=b>Pay</button>', 'Pay');
  await tab.page.evaluate(() =>
    document.body.insertAdjacentHTML('afterbegin', '<button>New</button>'),
  );
  expect(refIn(await tab.run('read_page'), 'Pay')).toBe(ref);
  await tab.page.evaluate(() => b.replaceWith(b.cloneNode(true)));
  expect(await isUsable()).toBe(false);
  expect(refIn(await tab.run('read_page'), 'Pay')).not.toBe(ref);
});

test.each([
  [
    'a table',
    '<table><tr><td>1<td id=n>Alice<td><button>Delete</button><tr><td>2<td>Cy<td><button>Delete</button></table>',
  ],
  [
    'rows with a common start',
    '<ul><li><b>Open</b><i id=n>Alice</i><button>Delete</button><li><b>Open</b><i>Cy</i><button>Delete</button></ul>',
  ],
  [
    'plain boxes',
    '<div><b id=n>Alice</b><p><button>Delete</button></p></div><div><b>Cy</b><p><button>Delete</button></p></div>',
  ],
  ['a list of one', '<div><b id=n>Alice</b><button>Delete</button></div>'],
  ['rows of fields', '<table><tr><td><input id=n value=Alice><td><button>Delete</button></table>'],
  ['a caption', '<button>Delete <b id=n>Alice</b></button>'],
])('a node recycled for another row of %s is refused, and gets a new ref', async (_, html) => {
  const { tab, ref } = await openWithRef(html, 'Delete');
  await tab.page.evaluate(() =>
    Object.assign(n, n.value ? { value: 'Bob' } : { textContent: 'Bob' }),
  );
  expect(refIn(await tab.run('read_page'), 'Delete')).not.toBe(ref);
  expect((await tab.call('read_page', { ref })).text).toMatch(/NOT_FOUND.*stale/);
});

test('a row whose clock and figures move keeps its refs', async () => {
  const { tab, isUsable } = await openWithRef(
    '<ul><li><b>Gold</b> <i id=n>1,200.5 at 10:15</i> <button>Sell</button><li><b>Tin</b> <i>3</i> <button>Sell</button></ul>',
    'Sell',
  );
  await tab.page.evaluate(() => n.replaceChildren('1,190 at 10:16'));
  expect(await isUsable()).toBe(true);
});

test("a button that changes its own label under the model's click stays usable", async () => {
  const { tab, ref } = await openWithRef(
    `<ul><li>Alice <button onclick="this.textContent = this.textContent == 'Follow' ? 'Unfollow' : 'Follow'">Follow</button><li>Bob <button>Unfollow</button></ul>`,
    'Follow',
  );
  expect(await tab.run('click', { ref })).toContain(`[${ref}] button "Unfollow"`);
  await tab.run('click', { ref });
  expect(await tab.page.$eval('button', (button) => button.textContent)).toBe('Follow');
});

test("a row that the model's own click recycles is not deleted twice", async () => {
  const { tab, ref } = await openWithRef(
    `<ul>${['Alice', 'Bob', 'Cy'].map((name) => `<li><b>${name}</b><button onclick=shift()>Delete</button>`).join('')}</ul>
    <script>function shift() { const names = [...document.querySelectorAll('b')];
      names.forEach((name, at) => names[at + 1] ? name.textContent = names[at + 1].textContent : name.parentNode.remove()); }</script>`,
    'Delete',
  );
  await tab.run('click', { ref });
  expect((await tab.call('click', { ref })).status.code).toBe('NOT_FOUND');
  expect(await tab.page.$$eval('b', (names) => names.map((name) => name.textContent))).toEqual([
    'Bob',
    'Cy',
  ]);
});
