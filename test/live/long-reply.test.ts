import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, inject, onTestFinished, test } from 'vitest';
import { built, serve, useRig } from '../harness';
import { scriptModel } from '../stand-ins';
import { startStandIn } from '../stand-ins/stand-in';

/** Each silence is longer than the 30 s after which a browser stops an idle background. */
const SILENCE_MILLISECONDS = 45_000;

async function slowReply() {
  await delay(SILENCE_MILLISECONDS);
  return { text: 'Worth the wait.', hold: delay(SILENCE_MILLISECONDS) };
}

const rig = useRig();

test('with no sidebar and no client to keep it awake, a turn outlasts a 90-second reply', async () => {
  const { chat } = await scriptModel(rig, [slowReply]);
  if (rig.kind === 'chromium') {
    const target = await rig.browser.waitForTarget((found) => found.type() === 'service_worker');
    await (await target.worker()).client.detach();
  }
  await chat.start('Take your time');
  // Asking whether the turn has ended would wake the background.
  await delay(2 * SILENCE_MILLISECONDS);
  expect(await chat.finish()).toMatchObject({ answer: 'Worth the wait.', notices: [] });
});

test('so does the turn of a command, on a browser with no automation attached', async () => {
  const model = await startStandIn('ollama');
  onTestFinished(model.close);
  const site = await serve({ '/': '<p>A page</p>' });
  onTestFinished(site.close);
  model.script(slowReply);

  const { stdout } = await promisify(execFile)(process.execPath, [
    join(built('command'), 'siterig.cjs'),
    ...['ask', 'Take your time', '--url', site.url(), '--headless', '--browser', inject('browser')],
    ...['--provider', 'ollama', '--model', model.model, '--base-url', model.baseUrl],
  ]);
  expect(stdout.trim()).toBe('Worth the wait.');
  expect(model.requests).toHaveLength(1);
});
