import { expect, inject, it, onTestFinished } from 'vitest';
import { Account } from '../../e2e/bridge/account';
import { serve } from '../../harness';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';

it('siterig ask runs its turn on the backend that --backend names', async () => {
  const account = new Account();
  const model = await startStandIn('openai');
  const a11 = await startA11();
  const site = await serve({ '/': '<h1>Closed on Mondays</h1>' });
  onTestFinished(() => Promise.all([account.close(), model.close(), a11.stop(), site.close()]));
  model.script(call('read_page'), 'Not on Mondays.');

  const result = await account.run(
    [
      ...['ask', 'When is it open?', '--url', site.url(), '--backend', a11.url],
      ...['--provider', 'openai', '--model', model.model, '--base-url', model.baseUrl],
      ...(await account.launchFlags(inject('browser'))),
    ],
    { env: { OPENAI_API_KEY: model.key } },
  );
  expect(result).toMatchObject({ code: 0, stdout: 'Not on Mondays.\n' });
  expect(model.requests[1].results[0]).toContain('Closed on Mondays');
  expect(model.requests[1].headers['user-agent']).toContain('Python');
});
