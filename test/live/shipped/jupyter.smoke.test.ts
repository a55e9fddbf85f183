import { expect, onTestFinished, test } from 'vitest';
import { useRig } from '../../harness';
import { startJupyter } from '../servers/jupyter';

const rig = useRig();

test('a cell is edited and run in a real JupyterLab', async () => {
  const jupyter = await startJupyter();
  onTestFinished(jupyter.stop);
  const tab = await jupyter.open(rig, 'smoke', ['6 * 9']);
  await tab.run('notebook_edit_cell', { cell: 'cell-1', find: '9', replace: '7' });
  expect(await tab.run('notebook_run')).toBe('## cell-1 code [1]\n42');
  expect(await tab.saved()).toMatchObject([
    { source: ['6 * 7'], outputs: [{ data: { 'text/plain': ['42'] } }] },
  ]);
});
