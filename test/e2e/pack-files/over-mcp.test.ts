import { text } from 'node:stream/consumers';
import { expect, inject, onTestFinished, test } from 'vitest';
import { siteKit } from '../../fixtures/counter-site';
import { firstPack } from '../../fixtures/first-pack';
import { serve } from '../../harness';
import { useAccount } from '../bridge/use-account';

const kind = inject('browser');

// Nothing is attached to a launched browser, so the page tells its server what happens to it.
const page = `<script>tell = (body) => fetch('/event', { method: 'POST', body }).then(() => 'Done')</script>
  <input aria-label="Note" onkeydown="if (event.key == 'Enter') tell('note ' + this.value)">
  <script src="/kit.js"></script>
  <script>
    const { z, defineAction, definePack, servePack } = kit;
    const register = (name) => document.modelContext.registerTool({
      name,
      description: 'A tool.',
      inputSchema: { type: 'object', properties: { what: { type: 'string' } } },
      execute: ({ what }) => tell(name + ' ' + what),
    });
    register('order');
    const pour = defineAction({
      name: 'pour',
      description: 'Pours.',
      effect: 'write',
      input: z.object({ cups: z.int().describe('How many.') }),
      prepare: ({ cups }) => ({ summary: 'Pour', commit: () => tell('pour ' + cups) }),
    });
    servePack(definePack({ name: 'cafe', description: 'A cafe.', actions: [pour] }));
    window.onload = () => fetch('/later').then(() => register('pay'));
  </script>`;

function packFile(name, origin, action) {
  const actions = [{ name, description: 'Does it.', ...action }];
  return JSON.stringify({ format: 1, name, description: 'A test.', origins: [origin], actions });
}

test('pack files, WebMCP tools and served actions are listed and called, and a later tool is announced', async () => {
  const events = [];
  const held = [];
  const site = await serve({
    '/': page,
    '/kit.js': await siteKit(),
    '/event': async (request, response) => response.end(String(events.push(await text(request)))),
    '/later': (_, response) => held.push(response),
  });
  onTestFinished(() => site.close());
  const account = useAccount();
  const fill = {
    do: 'fill',
    on: { role: 'textbox', name: 'Note' },
    args: { value: '{{note}}', submit: true },
  };
  const packs = {
    leave_note: { args: { note: { description: 'The note.' } }, steps: [fill] },
    read_note: { steps: [{ extract: 'input', fields: { note: { attribute: 'value' } } }] },
  };
  const session = await account.mcp([
    '--launch',
    ...(await account.launchFlags(kind)),
    ...['--allow', site.origin, '--url', site.url()],
    ...Object.entries(packs).flatMap(([name, action]) => [
      '--pack',
      account.write(`${name}.json`, packFile(name, site.origin, action)),
    ]),
  ]);

  const { tools } = await session.client.listTools();
  const isRead = Object.fromEntries(
    tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]),
  );
  expect(isRead).toMatchObject({ leave_note: false, read_note: true, order: false, pour: false });
  expect(isRead).not.toHaveProperty('pay');

  await session.call('order', { what: 'tea' });
  await session.call('pour', { cups: 2 });
  await session.call('leave_note', { note: 'No milk' });
  await expect.poll(() => events).toEqual(['order tea', 'pour 2', 'note No milk']);
  expect((await session.call('read_note')).text).toContain('[{"note":"No milk"}]');

  await expect.poll(() => held.length).toBe(1);
  const { changes } = session;
  held[0].end();
  await expect.poll(() => session.changes).toBeGreaterThan(changes);
  expect(await session.names()).toContain('pay');
  await session.call('pay', { what: 'cash' });
  expect(events.at(-1)).toBe('pay cash');
});

test('the example in docs/packs.md books a workshop on the playground', async () => {
  const account = useAccount();
  account.write('workshops.json', firstPack.text);
  await account.open([...(await account.launchFlags(kind)), '--pack', 'workshops.json']);
  const called = await account.run(['call', firstPack.action, firstPack.args]);
  expect(called).toMatchObject({ code: 0, stdout: expect.stringContaining(firstPack.answer) });
  expect((await account.run(['call', 'read_page'])).stdout).toContain(firstPack.answer);
});
