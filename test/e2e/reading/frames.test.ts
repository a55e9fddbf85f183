import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { allParts, plain, refIn, repeat } from './outline';

const rig = useRig();

async function siteOf(html, isOn) {
  const site = await rig.serve({ '/': html });
  if (isOn) await rig.background.switchSite(site.origin, true);
  return site;
}

test('frames of sites that are on are read and searched in place, in shadow roots too', async () => {
  const inner = await siteOf(
    '<input aria-label=Inner><iframe srcdoc="<p>Nested</p>"></iframe>',
    true,
  );
  const shadowed = await siteOf('<p>Shadowed</p>', true);
  const tab =
    await rig.open(`<p>Before</p><iframe hidden srcdoc=Unseen></iframe><iframe title=Form src=${inner.url()}></iframe>
    <div><template shadowrootmode=closed><iframe src=${shadowed.url()}></iframe></template></div><p>After</p>`);
  const outline = await tab.run('read_page');
  expect(
    plain(outline)
      .match(/Before|Form|Inner|Nested|Shadowed|After|Unseen/g)
      .join(' '),
  ).toBe('Before Form Inner Nested Shadowed After');
  const ref = refIn(await tab.run('find', { query: 'inner' }), 'Inner');
  expect(plain(await tab.run('read_page', { ref }))).toBe('[e] textbox "Inner"');
  expect(await tab.run('find', { query: 'unseen' })).toMatch(/^No match/);
});

test('a frame whose site is off is a placeholder, until the person turns it on', async () => {
  const off = await siteOf('<p>Private words</p>', false);
  const tab = await rig.open(`<iframe src=${off.url()}></iframe><iframe srcdoc=Own></iframe>`);
  const outline = await tab.run('read_page');
  expect(outline).toMatch(new RegExp(`${off.origin}, which is off.*Own`, 's'));
  expect(outline + (await tab.run('find', { query: 'private' }))).not.toContain('Private words');

  const ref = refIn(outline, 'frame');
  expect((await tab.call('read_page', { ref })).status.code).toBe('PERMISSION_DENIED');
  await rig.background.switchSite(off.origin, true);
  expect(await tab.run('read_page', { ref })).toContain('Private words');
});

test('cursors lead into a long frame and out of it again', async () => {
  const inner = await siteOf(
    repeat(3000, (n) => `<p>Line ${n}</p>`),
    true,
  );
  const tab = await rig.open(`<p>Line 0</p><iframe src=${inner.url()}></iframe><p>Line 3001</p>`);
  const lines = (await allParts(tab))
    .join('\n')
    .match(/(?<=Line )\d+/g)
    .map(Number);
  expect(lines).toEqual(Array.from({ length: 3002 }, (_, index) => index));
});
