import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { refIn } from './outline';

const rig = useRig();
const box = (left, colour) =>
  `position:absolute;left:${left}px;top:0;width:100px;height:100px;border:0;padding:0;background:${colour}`;

/** The picture's size, and the nearest of a few colours at each point. */
function look(tab, { images: [image] }, points = []) {
  return tab.page.evaluate(
    async (url, points) => {
      const bitmap = await createImageBitmap(await (await fetch(url)).blob());
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      pen.drawImage(bitmap, 0, 0);
      const colours = points.map(([x, y]) => {
        const [red, green, blue] = pen.getImageData(x, y, 1, 1).data;
        if (Math.max(red, green, blue) - Math.min(red, green, blue) < 30)
          return red < 128 ? 'grey' : 'white';
        return red > blue ? 'red' : 'blue';
      });
      return { width: bitmap.width, height: bitmap.height, colours };
    },
    `data:${image.mediaType};base64,${image.data}`,
    points,
  );
}

test('secret fields and frames that are off are masked, and the rest is not', async () => {
  const off = await rig.serve({ '/': '<body style=background:red>' });
  const on = await rig.serve({
    '/': `<body style=background:blue><input type=password style="${box(100, 'red')}">`,
  });
  await rig.background.switchSite(on.origin, true);
  const tab =
    await rig.open(`<input type=password style="${box(0, 'red')}"><input style="${box(110, 'blue')}">
    <iframe src=${off.url()} style="${box(220, 'red')}"></iframe><iframe src=${on.url()} style="${box(330, 'red')};width:200px"></iframe>`);
  const points = [50, 160, 270, 380, 480].map((x) => [x, 50]);
  expect((await look(tab, await tab.call('screenshot'), points)).colours).toEqual([
    'grey',
    'blue',
    'grey',
    'blue',
    'grey',
  ]);
});

test('a large canvas comes as an image, scaled down, and never as text', async () => {
  const tab = await rig.open('<canvas width=4000 height=3000 style=background:blue></canvas>');
  await tab.page.setViewport({ width: 2000, height: 1000 });
  const result = await tab.call('screenshot', { ref: refIn(await tab.run('read_page'), 'canvas') });
  const { width, colours } = await look(tab, result, [[200, 200]]);
  expect([width, colours]).toEqual([1280, ['blue']]);
  expect(result.text.length).toBeLessThan(200);
});

test('an element out of view is pictured alone, however fast the calls come', async () => {
  const tab = await rig.open(
    '<canvas width=120 height=60 style="margin:3000px 200px;background:blue"></canvas>',
  );
  const ref = refIn(await tab.run('read_page'), 'canvas');
  for (const result of await Promise.all([1, 2, 3, 4].map(() => tab.call('screenshot', { ref })))) {
    expect(
      await look(tab, result, [
        [4, 4],
        [115, 55],
      ]),
    ).toEqual({ width: 120, height: 60, colours: ['blue', 'blue'] });
  }
});

test('a tab in the background is pictured itself or refused, never the one in front', async () => {
  const tab = await rig.open('<body style=background:blue>');
  await (await rig.open('<body style=background:red>')).page.bringToFront();
  const result = await tab.call('screenshot');
  if (rig.kind === 'chromium')
    expect([result.status.code, result.images]).toEqual(['FAILED_PRECONDITION', []]);
  else expect((await look(tab, result, [[50, 50]])).colours).toEqual(['blue']);
});
