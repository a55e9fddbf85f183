// Makes docs/screenshot.png: the playground beside the sidebar, in a turn with a scripted model.
import { Rig } from './harness/rig';
import { chooseModel, newChat } from './stand-ins/chat';
import { call, startStandIn } from './stand-ins/stand-in';

const height = 830;
const widths = { page: 1080, sidebar: 400 };

async function pictureOf(page) {
  await page.bringToFront();
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  return `data:image/png;base64,${await page.screenshot({ encoding: 'base64' })}`;
}

const rig = await new Rig('chromium').start();
const model = await startStandIn();
try {
  await chooseModel(rig, model);
  const chat = await newChat(rig);
  const tab = await rig.openPlayground();
  await tab.page.setViewport({ width: widths.page, height, deviceScaleFactor: 1.5 });
  await tab.page.waitForSelector('#stage canvas');
  const sidebar = await rig.openExtensionPage(`/sidepanel.html?tab=${tab.id}`);
  await sidebar.setViewport({ width: widths.sidebar, height, deviceScaleFactor: 1.5 });

  const recolour = { name: 'set_color', args: { ids: [2], colors: ['red'] } };
  const move = { name: 'shift_position', args: { ids: [2], dy: 1.5 } };
  model.script(
    { calls: [recolour, move] },
    call('replace_selection', {
      text: 'The workshop is moving to Thursday because the kiln is broken.',
    }),
  );
  await tab.page.$eval('#draft', (draft) => {
    draft.focus({ preventScroll: true });
    draft.setSelectionRange(draft.value.indexOf('The'), draft.value.indexOf(' Bring'));
  });
  for (const { name } of [recolour, move]) await rig.background.setMode(tab.origin, name, 'auto');
  await chat.start(
    'Make blob 2 red and move it up. Then tidy up the sentence that I selected.',
    tab,
  );
  await sidebar.waitForSelector('.approval .primary[aria-disabled=false]');
  await sidebar.waitForFunction(() => document.getAnimations().length === 0);

  const right = await pictureOf(sidebar);
  const left = await pictureOf(tab.page);
  const { page } = await rig.open(
    `<body style="display: flex; margin: 0; background: #cfc8bc; gap: 1px">
      <img src="${left}" height="${height}"><img src="${right}" height="${height}">`,
    { on: 'never' },
  );
  await page.setViewport({
    width: widths.page + 1 + widths.sidebar,
    height,
    deviceScaleFactor: 1.5,
  });
  await page.screenshot({ path: 'docs/screenshot.png' });
} finally {
  model.close();
  await rig.close();
}
