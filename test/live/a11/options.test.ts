import { afterAll, beforeAll, expect, it } from 'vitest';
import { Screen } from '../../e2e/ui/screen';
import { useRig } from '../../harness';
import { newChat } from '../../stand-ins/chat';
import { startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';

const model = await startStandIn();
const a11 = await startA11();
afterAll(() => Promise.all([model.close(), a11.stop()]));
const rig = useRig();

// The options look for the direct provider too, and must find the test's own.
beforeAll(() => rig.background.updateProvider('ollama', { baseUrl: model.baseUrl }));

async function openOptions(address) {
  const options = await Screen.open(rig, 'options');
  await (await options.control('Reach the model')).select('a11');
  await options.type('Address', address);
  return options;
}

it('a person sets the backend up, and its key and tools go with the turn', async () => {
  const options = await openOptions(a11.url);
  await options.type('Model on the backend', model.model);
  await options.type('Provider’s base URL', model.baseUrl);
  await options.type('Key to send to the backend', 'team-key');
  await options.press('Save and test');
  await options.shows('The A11 backend answered');
  await options.press('Allow split_lines');
  await expect.poll(rig.background.a11Settings).toMatchObject({ allowedTools: ['split_lines'] });

  model.script('Hello.');
  await (await newChat(rig)).send('Hello?');
  const [{ headers, tools }] = model.requests;
  expect(headers.authorization).toBe('Bearer team-key');
  expect(tools.map(({ name }) => name)).toContain('split_lines');
  expect(tools.map(({ name }) => name)).not.toContain('ask_model');
});

it('the options and the sidebar show the connection as it is lost and found', async () => {
  await rig.background.updateA11({ on: true, url: a11.url, model: model.model });
  const options = await Screen.open(rig, 'options');
  const sidebar = await Screen.open(rig, 'sidepanel');
  const bothShow = async (words) => {
    for (const screen of [options, sidebar]) {
      await expect.poll(() => screen.text(), { timeout: 60_000 }).toMatch(words);
    }
  };
  await bothShow(/\bconnected/i);
  await a11.kill();
  await bothShow(/Could not connect|failed|reconnecting/i);
  await a11.restart();
  await bothShow(/\bconnected/i);
});

it('a server that is not A11 fails the test with the cause', async () => {
  const { origin } = await rig.serve();
  const options = await openOptions(origin.replace('http', 'ws'));
  await options.press('Save and test');
  await options.shows('refused a WebSocket');
});

it('plain ws:// to what may be another machine is warned of and held back', async () => {
  // This spelling of loopback is not one that is known to be this machine.
  const options = await openOptions(a11.url.replace('127.0.0.1', '[::ffff:127.0.0.1]'));
  await options.shows('unencrypted');
  await options.press('Save and test');
  await options.shows('until you accept');
  expect((await rig.background.modelSettings()).ready).toBe(false);
  await options.press('Send unencrypted all the same');
  await options.press('Save and test');
  await expect.poll(rig.background.modelSettings).toMatchObject({ ready: true });
});
