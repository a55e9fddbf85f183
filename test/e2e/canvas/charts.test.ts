import { describe, expect, test } from 'vitest';
import { openBoards, refsIn } from '../../fixtures/boards';
import { useRig } from '../../harness';

const rig = useRig();

describe.each([
  { library: 'chart-js', name: 'Chart.js' },
  { library: 'echarts', name: 'ECharts' },
])('$name', ({ library, name }) => {
  test("the chart's data is read as it is now, unnoticed by the app, and cannot be edited", async () => {
    const tab = await openBoards(rig, library);
    expect((await tab.run('read_canvas')).split('\n')).toEqual([
      expect.stringContaining(`${name} chart "Takings", level: data`),
      '6 points (series label value):',
      '"Sales" "Jan" 10',
      '"Sales" "שלום" 20.5',
      '"Sales" "🎉" -3',
      '"Costs" "Jan" 4 hidden',
      '"Costs" "שלום" 5 hidden',
      '"Costs" "🎉" 6 hidden',
    ]);
    await tab.board.set(99);
    expect(await tab.run('read_canvas', { query: 'sales jan' })).toMatch(/\n"Sales" "Jan" 99$/);
    expect(await tab.board.changes()).toBe(0);
    expect((await tab.edit({ op: 'add', kind: 'text' })).status.message).toContain('not edited');
    const isPatched = () => !String(Function.prototype.call).includes('[native code]');
    expect(await tab.page.evaluate(isPatched)).toBe(false);
  });

  test('two charts in a frame are told apart, on a site turned on after load', async () => {
    const tab = await openBoards(rig, library, { boards: 2, framed: true, on: 'after' });
    await expect.poll(async () => (await tab.call('read_canvas')).text).toContain('2 canvases');
    const [first, second] = refsIn((await tab.call('read_canvas')).status.message);
    expect(await tab.run('read_canvas', { ref: first })).toContain('"Sales" "Jan" 10');
    expect(await tab.run('read_canvas', { ref: second })).toContain('"Sales" "Jan" 11');
  });
});
