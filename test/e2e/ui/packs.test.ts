import { afterEach, beforeAll, expect, test } from 'vitest';
import { firstPack } from '../../fixtures/first-pack';
import { useRig } from '../../harness';
import { Screen } from './screen';

const rig = useRig();
// The options ask Ollama for its models, and must not find one that runs on this machine.
beforeAll(async () =>
  rig.background.updateProvider('ollama', { baseUrl: (await rig.serve({})).origin }),
);
afterEach(() => rig.background.deletePack('workshops'));

const installedText = () => rig.background.packText('workshops');
const changed = firstPack.text.replace('Which one.', 'Which workshop.');

/** No driver reaches the system's file dialog or drags from the desktop, so this sends their events. */
function hand(options, how, ...contents) {
  return options.page.evaluate(
    (how, contents) => {
      const dataTransfer = new DataTransfer();
      for (const bytes of contents)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'pack.json'));
      const picker = document.querySelector('.packs [type=file]');
      if (how === 'change') picker.files = dataTransfer.files;
      const event = new Event(how, { bubbles: true, cancelable: true });
      picker.dispatchEvent(Object.assign(event, { dataTransfer }));
    },
    how,
    contents.map((content) => [...Buffer.from(content)]),
  );
}

test('a pasted pack shows what it can do, and is installed only once the person agrees', async () => {
  const options = await Screen.open(rig, 'options');
  await options.press('Paste');
  await options.paste('Pack file', firstPack.text);
  await options.press('Review');
  for (const words of [
    'any site that you have turned on',
    'Makes changes',
    'click button "Book"',
  ]) {
    await options.shows(words, '.packs form');
  }
  expect(await rig.background.packs()).toEqual([]);
  await options.press('Install');
  await options.shows('Installed workshops.');
  const tab = await rig.openPlayground();
  await tab.run(firstPack.action, JSON.parse(firstPack.args));
  expect(await tab.page.$eval('#booked', (status) => status.textContent)).toBe(firstPack.answer);
});

test('a file is picked or dropped, and a changed pack says that it loses its grants, and does', async () => {
  const options = await Screen.open(rig, 'options');
  await options.control('Import a file');
  await hand(options, 'change', `\uFEFF${firstPack.text.replaceAll('\n', '\r\n')}`);
  await options.press('Install');
  await options.shows('Installed workshops.');
  await rig.background.setMode('https://a.example', firstPack.action, 'auto');
  const modes = async () =>
    (await rig.background.sites()).find(({ origin }) => origin === 'https://a.example').modes;

  await hand(options, 'drop', firstPack.text);
  await options.shows('keeps its grants');
  await options.press('Replace');
  await options.shows('Installed workshops.');
  expect(await modes()).toEqual({ [firstPack.action]: 'auto' });

  await hand(options, 'drop', changed);
  await options.shows('loses its grants');
  await options.press('Replace');
  await expect.poll(installedText).toBe(changed);
  expect(await modes()).toEqual({});
});

test('a broken file or edit shows its faults, and the installed version stays', async () => {
  await rig.background.installPack(firstPack.text);
  const options = await Screen.open(rig, 'options');
  await options.control('Import a file');
  await hand(options, 'drop', Buffer.from(`\uFEFF${changed}`, 'utf16le'));
  await options.shows('not UTF-8');
  await hand(options, 'drop', changed, changed);
  await options.shows('one pack file at a time');

  await options.press('Edit workshops');
  const broken = firstPack.text.replace('"click"', '"clik"');
  await options.paste('Pack file', broken);
  await options.press('Review');
  await options.shows('(actions.0.steps.3): "clik" is not a built-in action');
  expect(await options.page.$eval('.packs textarea', (field) => field.value)).toBe(broken);
  expect(await installedText()).toBe(firstPack.text);
});

test('a pack is switched off and stays off through an edit, is exported as written, and is deleted', async () => {
  await rig.background.installPack(firstPack.text);
  const options = await Screen.open(rig, 'options');
  await options.press('Use workshops');
  await expect.poll(() => options.count('.packs [aria-checked=false]')).toBe(1);
  await options.press('Edit workshops');
  const commented = `// Mine\n${changed}`;
  await options.paste('Pack file', commented);
  await options.press('Review');
  await options.press('Replace');
  await options.shows('still switched off');
  expect(await rig.background.packs()).toMatchObject([{ enabled: false }]);

  await options.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      window.saved = [this.download, await (await fetch(this.href)).text()];
    };
  });
  await options.press('Export workshops');
  await expect
    .poll(() => options.page.evaluate(() => window.saved))
    .toEqual(['workshops.json', commented]);

  await options.press('Delete workshops');
  await options.press('Delete');
  await options.shows('No packs yet');
  expect(await rig.background.packs()).toEqual([]);
});
