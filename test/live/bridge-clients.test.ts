import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { useAccount } from '../e2e/bridge/use-account';
import { installApp, useRig } from '../harness';

const rig = useRig();

async function expectInspectorToRead(account, serverArgs, heading) {
  const [command, ...first] = account.command;
  const siterig = { command, args: [...first, 'mcp', ...serverArgs], env: account.env };
  const config = account.write('inspector.json', JSON.stringify({ mcpServers: { siterig } }));
  async function inspect(...args) {
    const inspector = join(installApp('mcp-inspector'), 'node_modules/.bin/mcp-inspector');
    const words = ['--cli', '--config', config, '--server', 'siterig', '--method', ...args];
    return JSON.parse((await promisify(execFile)(inspector, words)).stdout);
  }
  expect((await inspect('tools/list')).tools.map(({ name }) => name)).toContain('find');
  const found = await inspect(
    'tools/call',
    '--tool-name',
    'find',
    '--tool-arg',
    `query=${heading}`,
  );
  expect(found.isError).toBeUndefined();
  expect(found.content[0].text).toMatch(new RegExp(`\\[\\w+\\].*${heading}`));
}

test("the MCP Inspector's command line lists and calls actions in a launched browser", async () => {
  const account = useAccount();
  const site = await rig.serve({ '/': '<button>Apples</button>' });
  const flags = [...(await account.launchFlags(rig.kind)), '--allow', site.origin];
  await expectInspectorToRead(account, ['--launch', '--url', site.url(), ...flags], 'Apples');
  await expect.poll(() => account.leftovers()).toEqual([]);
});

test("the MCP Inspector's command line lists and calls actions in a paired browser", async () => {
  const account = useAccount();
  await account.pair((code) => rig.background.pair(code));
  await rig.open('<button>Pears</button>');
  await expectInspectorToRead(account, [], 'Pears');
});

test('a call works after the background was stopped, with nothing but its alarm to wake it', async () => {
  const account = useAccount();
  await account.pair((code) => rig.background.pair(code));
  await rig.open('<h1>Plums</h1>');
  const session = await account.mcp();
  await session.names();
  await rig.stopBackground();
  await expect.poll(() => session.changes).toBe(1);
  expect((await session.call('read_page')).text).toContain('Plums');
});
