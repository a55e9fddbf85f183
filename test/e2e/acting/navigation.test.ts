import { expect, test } from 'vitest';
import { cacheFolder, useRig } from '../../harness';
import { opener } from './acting';

const downloads = cacheFolder('downloads');
const rig = useRig({
  downloadBehavior: { policy: 'allow', downloadPath: downloads },
});
const open = opener(rig);

const routes = {
  '/next': `<title>Next</title><p id=out></p><script type=module>out.textContent = await (await fetch('/data')).text()</script>`,
  '/data': (_, response) => setTimeout(() => response.end('Second page'), 200),
  '/bounce': `<script>location.replace('/next')</script>`,
  '/report': { body: 'a,b', headers: { 'content-disposition': 'attachment; filename=report.csv' } },
  '/empty': { status: 204 },
};
const openSite = async (page) => open((await rig.serve({ ...routes, '/': page })).url());
const activeTab = () =>
  rig.control.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].id);

test.each([
  ['a link', '<a href=/next>Go</a>'],
  ['a form', '<form action=/next><button>Go</button></form>'],
  ['a late script', `<button onclick="setTimeout(() => location = '/next', 100)">Go</button>`],
  ['a redirect by script', '<a href=/bounce>Go</a>'],
  ['a link in a frame', `<iframe srcdoc="<a href=/next>Go</a>"></iframe>`],
  ['a link from a frame to the top', `<iframe srcdoc="<a href=/next target=_top>Go</a>"></iframe>`],
])('a click that navigates by %s answers with the new page and its first data', async (_, page) => {
  const tab = await openSite(page);
  expect(await tab.on('click', 'Go')).toContain('Second page');
});

test("a router's own navigation is a change like any other", async () => {
  const tab = await openSite(
    `<a href=/next>Go</a><p id=out></p><script>navigation.onnavigate = (event) => event.intercept({ handler() { out.textContent = 'Routed' } })</script>`,
  );
  expect(await tab.on('click', 'Go')).toBe('Clicked.\nRouted');
});

test('a navigation to a site that is off says where it went and reads nothing', async () => {
  const other = await rig.serve({ '/': '<p>Private</p>' });
  const tab = await openSite(
    `<button onclick="location = '${other.url('/?token=1')}'">Go</button>`,
  );
  const answer = await tab.on('click', 'Go');
  expect(answer).toContain(`${other.origin}, which is off`);
  expect(answer).not.toMatch(/Private|token/);
});

test.each([
  ['a link', '<a href=/next target=_blank onclick="event.stopPropagation()">Go</a>'],
  ['window.open', `<button onclick="window.open('/next')">Go</button>`],
])('%s opens one tab behind, which can be selected and closed', async (_, page) => {
  const tab = await openSite(page);
  const id = Number(/as tab (\d+)/.exec(await tab.on('click', 'Go'))[1]);
  expect(await activeTab()).toBe(tab.id);
  await expect.poll(async () => (await tab.run('tabs')).match(/\/next/g)).toHaveLength(1);
  expect(await tab.run('tabs', { select: id })).toContain('Second page');
  expect(await activeTab()).toBe(tab.id);
  await tab.run('close_tab', { id });
  expect(await tab.run('tabs')).not.toContain('/next');
});

test.each([
  ['an attachment', '<a href=/report>Go</a>'],
  [
    'a blob',
    `<button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a'])), download: 'report.csv' }).click()">Go</button>`,
  ],
])('a download of %s is reported by name', async (_, page) => {
  const tab = await openSite(page);
  expect(await tab.on('click', 'Go')).toMatch(/download started: report.*csv/);
});

test('a link with an empty answer leaves the page, and says so', async () => {
  const tab = await openSite('<a href=/empty>Go</a>');
  expect(await tab.on('click', 'Go')).toContain('No new page came');
});

test('navigate opens, goes back and forward, and reloads', async () => {
  const tab = await openSite('<p>First page</p>');
  const go = (url) => tab.run('navigate', { url });
  expect(await go(`${tab.origin}/next`)).toContain('Second page');
  expect(await go('back')).toContain('First page');
  expect(await go('forward')).toContain('Second page');
  await tab.state(`out.textContent = 'Scribble'`);
  expect(await go('reload')).toContain('Second page');
  expect(await go('/next#part')).toContain('Second page');
  expect(await tab.state('location.hash')).toBe('#part');
  expect(await go('back')).toContain('Second page');
});

test('navigate opens a new tab behind the one that the person is on', async () => {
  const tab = await openSite('<p>First page</p>');
  expect(await tab.run('navigate', { url: `${tab.origin}/next`, new_tab: true })).toContain(
    'Second page',
  );
  expect([await activeTab(), await tab.state('location.pathname')]).toEqual([tab.id, '/']);
});

test('navigate takes http and https only, and reports a page that does not load', async () => {
  const tab = await openSite('<p>First page</p>');
  for (const url of ['javascript:void 0', 'about:blank', 'data:text/html,x', 'example']) {
    expect((await tab.call('navigate', { url })).status.code).toBe('INVALID_ARGUMENT');
  }
  const broken = await rig.serve({ '/': (request) => request.destroy() });
  expect((await tab.call('navigate', { url: broken.url() })).status.message).toContain(
    'did not load',
  );
});

test('tabs leaves out the sites that are off', async () => {
  const off = await open('<title>Private</title>', { on: 'never' });
  const tab = await open('<title>Public</title>');
  expect(await tab.run('tabs')).toContain(`${tab.id} (current) "Public"`);
  expect(await tab.run('tabs')).not.toContain('Private');
  expect((await tab.call('tabs', { select: off.id })).status.code).toBe('NOT_FOUND');
});

test("another tab is listed without the secrets in its address, and closing it takes its site's toggle", async () => {
  const other = await open((await rig.serve({ '/': '<p>Other</p>' })).url('/?password=hunter2'));
  const tab = await open('<p>Here</p>');
  expect(await tab.run('tabs')).toContain('password=…');
  await rig.background.setMode(other.origin, 'close_tab', 'off');
  expect((await tab.call('close_tab', { id: other.id })).status.message).toContain('switched off');
  expect(other.page.isClosed()).toBe(false);
});
