import { afterAll, expect, it } from 'vitest';
import { useRig } from '../../harness';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';
import { useA11Chat } from './chat';

const model = await startStandIn();
const a11 = await startA11();
afterAll(() => Promise.all([model.close(), a11.stop()]));
const rig = useRig();
const chat = useA11Chat(rig, a11, model);

it('a model on the real A11 backend changes the page', async () => {
  const tab = await rig.open('<input aria-label="City">');
  await chat.allow(tab, 'fill');
  model.script(
    call('find', { query: 'City' }),
    ({ results }) => call('fill', { ref: /\[(e\d+)\]/.exec(results[0])[1], value: 'Oslo' }),
    'Filled in.',
  );
  expect(await chat.say('Enter Oslo.', tab)).toBe('Filled in.');
  expect(await tab.page.$eval('input', (input) => input.value)).toBe('Oslo');
});
