import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, inject, onTestFinished, test } from 'vitest';
import { built, serve } from '../../harness';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { refIn } from './account';
import { useAccount } from './use-account';

const kind = inject('browser');

/** Nothing is attached to a launched browser, so its pages tell their server what happens to them. */
async function shop() {
  const events = [];
  const site = await serve(
    {
      '/shop': `<script>tell = (body) => fetch('/event', { method: 'POST', body })</script>
        <button onclick="tell('bought')">Buy</button>
        <label>Receipt <input type="file" onchange="files[0].text().then(tell)"></label>`,
      '/event': async (request, response) => response.end(String(events.push(await text(request)))),
    },
    built('playground'),
  );
  onTestFinished(() => site.close());
  return { ...site, events };
}

test('an MCP client lists and calls actions, and the browser goes with the client', async () => {
  const account = useAccount();
  const site = await shop();
  const files = account.write('receipt.txt', 'Paid in full');
  const flags = [...(await account.launchFlags(kind)), '--allow', site.origin, '--files', files];
  const session = await account.mcp(['--launch', ...flags]);
  const { tools } = await session.client.listTools();
  const tool = (name) => tools.find((listed) => listed.name === name);
  expect(tool('read_page').annotations).toEqual({ readOnlyHint: true });
  expect(tool('click').annotations).toEqual({ readOnlyHint: false });
  expect(tool('upload').description).toContain('receipt.txt');

  await session.call('navigate', { url: site.url('/shop') });
  expect((await session.call('click', { ref: await session.find('Buy') })).content).toHaveLength(1);
  await expect.poll(() => site.events).toEqual(['bought']);
  await session.call('upload', { ref: await session.find('Receipt'), files: ['receipt.txt'] });
  await expect.poll(() => site.events).toEqual(['bought', 'Paid in full']);
  const { content } = await session.call('screenshot');
  expect(content[1]).toMatchObject({ type: 'image', mimeType: expect.stringMatching(/^image\//) });

  expect(await session.call('navigate', { url: (await shop()).url('/shop') })).toMatchObject({
    isError: true,
    _meta: { status: 'PERMISSION_DENIED' },
  });

  await session.call('navigate', { url: site.url() });
  await expect.poll(() => session.changes).toBeGreaterThan(0);
  await expect.poll(session.names).toContain('set_color');
  const narration = [];
  const onprogress = ({ message }) => narration.push(message);
  await session.call('set_color', { ids: [2], colors: ['#ff0000'] }, { onprogress });
  expect(narration.join()).toMatch(/blob/i);

  expect(account.leftovers()).not.toEqual([]);
  await session.client.close();
  await expect.poll(() => account.leftovers()).toEqual([]);
});

test('a shell works step by step on an opened browser, which goes even if its command is killed', async () => {
  const account = useAccount();
  const site = await shop();
  const flags = [...(await account.launchFlags(kind)), '--allow', site.origin];
  const opened = await account.open([site.url('/shop'), ...flags]);
  expect((await account.run(['actions'])).stdout).toMatch(/^click \{ref.*\(write\)$/m);
  const ref = refIn((await account.run(['call', 'find', '{"query": "Buy"}'])).stdout);
  const clicked = await account.run(['call', 'click', '-', '--json'], {
    input: JSON.stringify({ ref }),
  });
  expect(clicked.code).toBe(0);
  expect(JSON.parse(clicked.stdout)).toHaveProperty('value');
  await expect.poll(() => site.events).toEqual(['bought']);

  await account.run(['call', 'screenshot', '--output', 'page']);
  expect(readFileSync(join(account.folder, 'page')).length).toBeGreaterThan(1000);
  expect(await account.run(['call', 'dance'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^siterig: NOT_FOUND: .*dance.*\n$/),
  });

  opened.child.kill('SIGKILL');
  await expect.poll(() => account.leftovers()).toEqual([]);
  expect((await account.run(['actions'])).code).toBe(3);
});

test('two runs of ask at once each get a browser, and only the one with --allow may write', async () => {
  const account = useAccount();
  const flags = await account.launchFlags(kind);
  async function ask(allowed) {
    const [site, model] = await Promise.all([shop(), startStandIn('claude')]);
    onTestFinished(() => model.close());
    model.script(
      call('find', { query: 'Buy' }),
      ({ results }) => call('click', { ref: refIn(results.at(-1)) }),
      'I tried.',
    );
    const result = await account.run(
      [
        'ask',
        'Buy it',
        '--url',
        site.url('/shop'),
        '--provider',
        'claude',
        '--model',
        model.model,
      ].concat('--base-url', model.baseUrl, flags, allowed ? ['--allow', site.origin] : []),
      { env: { ANTHROPIC_API_KEY: model.key } },
    );
    expect(result).toMatchObject({ code: 0, stdout: 'I tried.\n' });
    return { log: result.stderr, events: site.events };
  }
  const [allowed, refused] = await Promise.all([ask(true), ask(false)]);
  expect(allowed).toEqual({ log: expect.stringMatching(/^click .* done$/m), events: ['bought'] });
  expect(refused).toEqual({
    log: expect.stringMatching(/^click .* PERMISSION_DENIED/m),
    events: [],
  });
  await expect.poll(() => account.leftovers()).toEqual([]);
});
