import { expect, test } from 'vitest';
import { openCounter, serveCounter } from '../../fixtures/counter-site';
import { useRig } from '../../harness';

const rig = useRig();

async function served(tab) {
  const { packs } = await rig.background.tabView(tab.id);
  return packs
    .filter((pack) => pack.served)
    .flatMap(({ toggles }) => toggles.map(({ name }) => name));
}

const counterActions = ['peek', 'add', 'add_more', 'add_for_good'];
const probe = `<script>window.hooked = Symbol.for('siterig') in window</script>`;

test('a site that is on has its hooks before its own scripts, in its blank frames too', async () => {
  const tab = await rig.open(`${probe}<iframe srcdoc="${probe}"></iframe>`);
  expect(await tab.page.evaluate('[hooked, frames[0].hooked]')).toEqual([true, true]);
  expect((await rig.background.tabView(tab.id)).loadedBeforeOn).toBe(false);
});

test('a site that is off gets nothing, though another port of its host is on', async () => {
  await rig.open('<p>On</p>');
  const listen = `<script>window.heard = []; addEventListener('siterig-to-page', (e) => heard.push(e.detail))</script>`;
  const tab = await rig.open(listen, { on: 'never' });
  expect((await tab.call('read_page')).status.code).toBe('PERMISSION_DENIED');
  expect((await rig.background.tabView(tab.id)).on).toBe(false);
  expect(await tab.page.evaluate(`[Symbol.for('siterig') in window, heard]`)).toEqual([false, []]);
  const hasRegistry = await rig.control.evaluate(async (tabId) => {
    const [{ result }] = await chrome.scripting.executeScript({
      target: { tabId },
      func: () => 'siterig' in globalThis,
    });
    return result;
  }, tab.id);
  expect(hasRegistry).toBe(false);
});

test('a site that is switched off again is refused, and its next page gets nothing', async () => {
  const tab = await rig.open(probe);
  await rig.background.switchSite(tab.origin, false);
  expect((await tab.call('read_page')).status.code).toBe('PERMISSION_DENIED');
  await tab.page.reload();
  expect(await tab.page.evaluate('hooked')).toBe(false);
});

test('a page that loaded before its site was on serves its pack without a reload', async () => {
  const tab = await openCounter(rig, { on: 'after' });
  expect(await tab.run('add', { by: 2 })).toEqual({ count: 2 });
  expect((await rig.background.tabView(tab.id)).loadedBeforeOn).toBe(true);
});

test('packs follow loads and the back/forward cache', async () => {
  const tab = await openCounter(rig);
  await tab.run('add', { by: 1 });
  await tab.page.goto(tab.site.url('/plain'));
  expect(await served(tab)).toEqual([]);
  expect((await tab.call('add', { by: 1 })).status.code).toBe('NOT_FOUND');
  await rig.control.evaluate((id) => chrome.tabs.goBack(id), tab.id);
  await expect.poll(() => served(tab)).toEqual(counterActions);
  // The count survives only if the page itself came back, and was not loaded again.
  expect(await tab.run('peek')).toEqual({ count: 1 });
});

test('packs follow single-page navigation and their own lifetime', async () => {
  const tab = await openCounter(rig);
  await tab.page.evaluate(`window.life = new AbortController();
    serve([read('cart', () => 'Empty')], { signal: life.signal }, { matches: ['http://*:*/cart'] })`);
  expect(await served(tab)).not.toContain('cart');
  await tab.page.evaluate(`history.pushState(null, '', '/cart')`);
  expect(await tab.run('cart')).toBe('Empty');
  await tab.page.evaluate('life.abort()');
  expect(await served(tab)).toEqual(counterActions);
});

test('two tabs serve one name, and after a reload each call still runs in its own tab', async () => {
  const site = await serveCounter(rig);
  const [first, second] = [await rig.open(site.url()), await rig.open(site.url())];
  await second.page.reload();
  await first.run('add', { by: 5 });
  expect([await first.page.evaluate('count'), await second.page.evaluate('count')]).toEqual([5, 0]);
});

test("a frame's pack needs the frame's own site to be on", async () => {
  const inner = await serveCounter(rig);
  const tab = await rig.open(`<iframe src="${inner.url()}"></iframe>`);
  expect(await served(tab)).toEqual([]);
  expect((await rig.background.tabView(tab.id)).frames).toEqual([
    { origin: inner.origin, on: false },
  ]);
  await rig.background.switchSite(inner.origin, true);
  expect(await tab.run('add', { by: 3 })).toEqual({ count: 3 });
});

test('a call works after the background was stopped, and an earlier edit can still be undone', async () => {
  const tab = await openCounter(rig);
  const { callId } = await tab.call('add', { by: 4 });
  await rig.stopBackground();
  expect(await tab.run('peek')).toEqual({ count: 4 });
  await rig.background.undo(callId);
  expect(await tab.count()).toBe(0);
});

test('a ref is never used again, by another page, tab or life of the background', async () => {
  const html = '<button onclick="window.clicked = true">Go</button>';
  const refIn = async (tab) => /\[(e\d+)\]/.exec(await tab.run('find', { query: 'Go' }))[1];
  const [first, second] = [await rig.open(html), await rig.open(html)];
  const refs = [await refIn(first), await refIn(second)];
  await first.page.reload();
  await rig.stopBackground();
  refs.push(await refIn(first));
  expect(new Set(refs).size).toBe(3);
  for (const ref of refs.slice(0, 2))
    expect((await first.call('click', { ref })).status.code).toBe('NOT_FOUND');
  expect(await first.page.evaluate('window.clicked')).toBeUndefined();
  await second.run('click', { ref: refs[1] });
  expect(await second.page.evaluate('window.clicked')).toBe(true);
});

test('a page that is no site says so, and tasks still work there', async () => {
  const tab = await rig.open('about:blank', { on: 'never' });
  expect((await rig.background.tabView(tab.id)).unscriptable).toMatch(/http and https/);
  expect((await tab.call('read_page')).status.code).toBe('FAILED_PRECONDITION');
  await tab.run('save_task', { title: 'From a blank tab' });
  expect(await tab.run('list_tasks')).toMatchObject([{ title: 'From a blank tab', done: false }]);
});
