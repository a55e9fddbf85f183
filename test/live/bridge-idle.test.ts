import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, inject, onTestFinished, test } from 'vitest';
import { useAccount } from '../e2e/bridge/use-account';
import { serve } from '../harness';

const IDLE_MILLISECONDS = 65_000;

test('with no automation attached, a hidden tab is throttled and a call works after a minute of quiet', async () => {
  const account = useAccount();
  let hiddenTicks = [];
  const site = await serve({
    '/': `<h1>Apples</h1><script>
      const ticks = [];
      setInterval(() => {
        if (!document.hidden) return;
        ticks.push(performance.now());
        fetch('/ticks', { method: 'POST', body: JSON.stringify(ticks.slice(-5)) });
      }, 50);
    </script>`,
    '/front': '<h1>Pears</h1>',
    '/ticks': async (request, response) => {
      hiddenTicks = JSON.parse(await text(request));
      response.end();
    },
  });
  onTestFinished(() => site.close());
  const flags = [...(await account.launchFlags(inject('browser'))), '--allow', site.origin];
  const session = await account.mcp(['--launch', '--url', site.url('/front'), ...flags]);
  expect((await session.call('navigate', { url: site.url(), new_tab: true })).text).toContain(
    'Apples',
  );

  await sleep(IDLE_MILLISECONDS);
  expect((await session.call('read_page')).text).toContain('Apples');
  expect((hiddenTicks[4] - hiddenTicks[0]) / 4).toBeGreaterThan(500);
});
