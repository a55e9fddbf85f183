import { afterAll, expect, it } from 'vitest';
import { useRig } from '../../harness';
import { startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';

const model = await startStandIn();
const a11 = await startA11();
afterAll(() => Promise.all([model.close(), a11.stop()]));
const rig = useRig();

const textOf = (page) => () => page.$eval('body', (body) => body.innerText);

/** Sets a control as React hears it. Firefox takes no real input on an extension's page. */
async function enter(page, label, value) {
  await expect.poll(textOf(page)).toContain(label);
  await page.evaluate(
    (words, text) => {
      const { control } = [...document.querySelectorAll('label')].find(
        ({ textContent }) => textContent === words,
      );
      Reflect.set(Object.getPrototypeOf(control), 'value', text, control);
      control.dispatchEvent(new Event('change', { bubbles: true }));
    },
    label,
    value,
  );
}

function press(page, name) {
  return page.evaluate((words) => {
    const buttons = [...document.querySelectorAll('button')];
    buttons.findLast((button) => (button.ariaLabel ?? button.textContent) === words).click();
  }, name);
}

async function openOptions(address) {
  const page = await rig.openExtensionPage('/options.html');
  await enter(page, 'Reach the model', 'a11');
  await enter(page, 'Address', address);
  return page;
}

it('a person sets the backend up, and its key and tools go with the turn', async () => {
  const page = await openOptions(a11.url);
  await enter(page, 'Model on the backend', model.model);
  await enter(page, 'Provider’s base URL', model.baseUrl);
  await enter(page, 'Key to send to the backend', 'team-key');
  await press(page, 'Save and connect');
  await expect.poll(textOf(page)).toContain('The A11 backend answered');
  await press(page, 'Allow split_lines');
  await expect.poll(rig.background.a11Settings).toMatchObject({ allowedTools: ['split_lines'] });
  if (process.env.SHOT) { await page.setViewport({width: 760, height: 900}); await page.screenshot({path: '/tmp/a11-scratch/options.png', fullPage: true}); }

  model.script('Hello.');
  await rig.background.send((await rig.background.newChat(1)).id, { text: 'Hello?' });
  await expect.poll(() => model.requests, { timeout: 60_000 }).toHaveLength(1);
  const [{ headers, tools }] = model.requests;
  expect(headers.authorization).toBe('Bearer team-key');
  expect(tools.map(({ name }) => name)).toContain('split_lines');
  expect(tools.map(({ name }) => name)).not.toContain('ask_model');
});

it('the options and the sidebar show the connection as it is lost and found', async () => {
  await rig.background.updateA11({ on: true, url: a11.url, model: model.model });
  const options = await rig.openExtensionPage('/options.html');
  const sidebar = await rig.openExtensionPage('/sidepanel.html');
  const bothShow = async (words) => {
    for (const page of [options, sidebar]) {
      await expect.poll(textOf(page), { timeout: 60_000 }).toMatch(words);
    }
  };
  await bothShow(/\bconnected/i);
  await a11.kill();
  await bothShow(/Could not connect|failed|reconnecting/i);
  if (process.env.SHOT) { await sidebar.setViewport({width: 340, height: 500}); await sidebar.screenshot({path: '/tmp/a11-scratch/sidebar.png'}); }
  await a11.restart();
  await bothShow(/\bconnected/i);
});

it('a server that is not A11 fails the test with the cause', async () => {
  const { origin } = await rig.serve();
  const page = await openOptions(origin.replace('http', 'ws'));
  await press(page, 'Save and connect');
  await expect.poll(textOf(page)).toContain('Check that an A11 backend is running');
});

it('plain ws:// to what may be another machine is warned of and held back', async () => {
  // This spelling of loopback is not one that is known to be this machine.
  const page = await openOptions(a11.url.replace('127.0.0.1', '[::ffff:127.0.0.1]'));
  await expect.poll(textOf(page)).toContain('unencrypted');
  await press(page, 'Save and connect');
  await expect.poll(rig.background.modelSettings).toMatchObject({ ready: false });
  if (process.env.SHOT) { await page.setViewport({width: 320, height: 900}); await page.screenshot({path: '/tmp/a11-scratch/narrow.png', fullPage: true}); }
  await press(page, 'Send unencrypted all the same');
  await press(page, 'Save and connect');
  await expect.poll(rig.background.modelSettings).toMatchObject({ ready: true });
});
