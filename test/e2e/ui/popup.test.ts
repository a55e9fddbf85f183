import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { blobOn, Screen } from './screen';

const rig = useRig();

/** Takes the next file that the screen offers for download, in place of the browser. */
async function downloadOf(screen, press) {
  await screen.page.evaluate(() => {
    window.offered = new Promise((offer) => {
      HTMLAnchorElement.prototype.click = function () {
        offer(
          fetch(this.href).then(async (file) => ({ name: this.download, text: await file.text() })),
        );
      };
    });
  });
  await screen.press(press);
  return screen.page.evaluate(() => window.offered);
}

test('the switch turns a site on, offers a reload, and lets a frame from another site be allowed', async () => {
  const inner = await rig.serve({ '/': '<p>Inside the frame</p>' });
  const tab = await rig.open(`<iframe src="${inner.url()}"></iframe>`, { on: 'never' });
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.shows('Off.');
  await popup.press(`Siterig on ${tab.origin}`);
  await popup.press('Reload');
  await expect.poll(() => tab.site.requests.filter(({ url }) => url === '/').length).toBe(2);
  await expect.poll(() => popup.text()).not.toContain('Reload');

  await popup.control(`Siterig on ${inner.origin}`);
  expect((await tab.call('read_page')).text).not.toContain('Inside the frame');
  await popup.press(`Siterig on ${inner.origin}`);
  await expect.poll(async () => (await tab.call('read_page')).text).toContain('Inside the frame');
});

test('an action runs by hand from the form of its schema, and can be undone', async () => {
  const tab = await rig.openPlayground();
  const before = await blobOn(tab, 3);
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.press('shift_position');
  await popup.type('ids', '3');
  await popup.type('dx optional', 'a bit left');
  await popup.press('Run');
  await popup.shows('dx', '.refusal');
  expect(await blobOn(tab, 3)).toEqual(before);

  await popup.type('dx optional', '-1.5');
  await popup.press('Run');
  await popup.shows('Moved blob 3.');
  expect((await blobOn(tab, 3)).x).toBe(before.x - 1.5);
  await popup.press('Undo');
  await expect.poll(() => blobOn(tab, 3)).toEqual(before);
  await popup.shows('Undone');
});

test('an Undo that would lose a later change is refused with the reason', async () => {
  const tab = await rig.openPlayground();
  await tab.run('set_color', { ids: [1], colors: ['red'] });
  await tab.run('set_color', { ids: [1], colors: ['blue'] });
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.press('Call log');
  await popup.type('Filter the log', 'blob 1 to red');
  await expect.poll(() => popup.count('.knot')).toBe(1);
  await popup.press('Undo');
  await popup.shows('has changed since', '.undo [role=alert]');
  expect((await blobOn(tab, 1)).color).toBe('#0000ff');
});

test('a table downloads as CSV and copies for a spreadsheet, with no formula in it', async () => {
  const tab = await rig.open(
    '<table><tr><th>Item<th>Change<tr><td>=SUM(A1)<td>-5<tr><td>Tea, green<td>7</table>',
  );
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.press('read_table');
  await popup.press('Run');
  const { name, text } = await downloadOf(popup, 'Download CSV');
  expect(name).toMatch(/\.csv$/);
  expect(text).toBe(`Item,Change\r\n"'=SUM(A1)",-5\r\n"Tea, green",7`);

  await popup.press('Copy for a spreadsheet');
  await popup.shows('Copied');
  const paste = await rig.open('<textarea></textarea>');
  await paste.page.click('textarea');
  await paste.page.keyboard.down(process.platform === 'darwin' ? 'Meta' : 'Control');
  await paste.page.keyboard.press('v', rig.kind === 'chromium' ? { commands: ['Paste'] } : {});
  await expect
    .poll(() => paste.page.$eval('textarea', (field) => field.value))
    .toBe(`Item\tChange\n"'=SUM(A1)"\t-5\nTea, green\t7`);
});

test('a screenshot shows as a picture on its card', async () => {
  const tab = await rig.open('<h1>Look</h1>');
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.press('Call log');
  await tab.page.bringToFront();
  await tab.run('screenshot');
  await popup.page.bringToFront();
  const widths = () => popup.page.$$eval('.picture', (all) => all.map((one) => one.naturalWidth));
  await expect.poll(async () => (await widths())[0]).toBeGreaterThan(100);
});

test('the log is live and paged, and can be filtered, exported and cleared', async () => {
  await rig.background.clearLog();
  const tab = await rig.open('<p>Text</p>');
  const popup = await Screen.open(rig, 'popup', tab);
  await popup.press('Call log');
  await popup.shows('No calls yet');
  await tab.call('no_such_action');
  await popup.shows('no_such_action');
  await Promise.all(Array.from({ length: 44 }, () => tab.run('list_tasks')));
  await expect.poll(() => popup.text()).not.toContain('no_such_action');
  await popup.press('Older');
  await popup.shows('no_such_action');
  expect(await popup.count('.knot')).toBe(5);

  const all = await downloadOf(popup, 'Export the log');
  expect(all.text.trim().split('\n')).toHaveLength(45);
  await popup.type('Filter the log', 'NOT_FOUND');
  await expect.poll(() => popup.count('.knot')).toBe(1);
  const matches = await downloadOf(popup, 'Export the matches');
  expect(JSON.parse(matches.text)).toMatchObject({ action: 'no_such_action' });

  await popup.press('Clear the log');
  await popup.press('Clear');
  await popup.shows('No call matches');
  expect(await rig.background.log({ limit: 1 })).toEqual([]);
});
