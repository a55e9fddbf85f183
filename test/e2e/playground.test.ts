import { expect, test } from 'vitest';
import { blobsIn } from '../fixtures/scene';
import { useRig } from '../harness';

const rig = useRig();

const actionsOf = async (tab) => JSON.stringify(await rig.background.tabView(tab.id));

async function openScene() {
  const tab = await rig.openPlayground();
  await tab.page.waitForSelector('#stage b');
  return tab;
}

test('the scene is described, recoloured and moved, and each change can be undone', async () => {
  const tab = await openScene();
  const before = await blobsIn(tab.page);
  expect(await tab.run('describe_scene')).toEqual(before);

  const painted = await tab.call('set_color', { ids: [2, 3], colors: ['red', 'rgb(0 0 255)'] });
  const moved = await tab.call('shift_position', { ids: [2], dy: '1.5' });
  const [, second, third] = await blobsIn(tab.page);
  expect(second).toEqual({ ...before[1], color: '#ff0000', y: before[1].y + 1.5 });
  expect(third.color).toBe('#0000ff');

  await rig.background.undo(painted.callId);
  await rig.background.undo(moved.callId);
  expect(await blobsIn(tab.page)).toEqual(before);
});

test('unknown ids, invented colours and non-numbers are refused with the scene untouched', async () => {
  const tab = await openScene();
  const before = await blobsIn(tab.page);
  const refused = [
    ['set_color', { ids: [1, 9], colors: ['red'] }, 'no blob 9'],
    ['set_color', { ids: [1, 2], colors: ['red', 'sunset'] }, 'sunset'],
    ['set_color', { ids: [1], colors: ['currentcolor'] }, 'currentcolor'],
    ['set_color', { ids: [1, 2, 3], colors: ['red', 'blue'] }, '2 colours for 3'],
    ...['a bit left', '', null].map((dx) => ['shift_position', { ids: [1], dx }, 'dx']),
  ];
  for (const [name, args, cause] of refused) {
    expect((await tab.call(name, args)).status.message).toContain(cause);
  }
  expect(await blobsIn(tab.page)).toEqual(before);
});

test('a move stops at the bounds and says so', async () => {
  const tab = await openScene();
  const { clamped } = await tab.run('shift_position', { ids: [5], dx: 100 });
  expect(clamped).toBe('Blob 5 stopped at the bound x = 6.');
  expect((await blobsIn(tab.page))[4].x).toBe(6);
});

test('Undo is refused once the same value has changed again', async () => {
  const tab = await openScene();
  const first = await tab.call('set_color', { ids: [1], colors: ['red'] });
  await tab.run('set_color', { ids: [1], colors: ['lime'] });
  await expect(rig.background.undo(first.callId)).rejects.toThrow('changed since');
  expect((await blobsIn(tab.page))[0].color).toBe('#00ff00');
});

test('dragging orbits the scene, which offers its own actions and no canvas ones', async () => {
  const tab = await openScene();
  const firstNumberAt = () => tab.page.$eval('#stage b', (number) => number.style.transform);
  const before = await firstNumberAt();
  const { x, y } = await (await tab.page.$('#stage')).boundingBox();
  await tab.page.mouse.move(x + 50, y + 50);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + 150, y + 60);
  await tab.page.mouse.up();
  await expect.poll(firstNumberAt).not.toBe(before);
  expect(await actionsOf(tab)).toContain('describe_scene');
  expect(await actionsOf(tab)).not.toContain('read_canvas');
});

test('the whiteboard is read and edited through the canvas pack', async () => {
  const tab = await rig.openPlayground('/whiteboard.html');
  const [, id] = /(\w+) rectangle "Fire"/.exec(await tab.run('read_canvas'));
  await tab.run('edit_canvas', { edits: [{ op: 'change', ids: [id], text: 'Bake' }] });
  const texts = await tab.page.evaluate(() =>
    Konva.stages[0].find('Text').map((one) => one.text()),
  );
  expect(texts).toEqual(['Sketch', 'Shape', 'Bake', 'Glaze']);
  expect(await tab.run('read_canvas')).toContain('"Bake" 520,60 160x80');
});
