import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../../../src/cli/relay/listen';
import { useAccount } from '../../e2e/bridge/use-account';

const ask = ['ask', 'Hello', '--url', 'http://127.0.0.1/', '--model', 'm'];

function expectOneLine(result, code, cause) {
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).toMatch(/^siterig: [^\n]+\n$/);
}

test.each([
  [['dance'], 2, /Unknown command 'dance'/],
  [['call', 'click', '{ref:'], 2, /not JSON/],
  [['call', 'click', '[1]'], 2, /must be a JSON object/],
  [['call', 'click', '{}', 'more'], 2, /Unexpected argument 'more'/],
  [['call'], 2, /Name an action/],
  [['call', 'click', '--fast'], 2, /Unknown option '--fast'/],
  [['call', 'click', '--approval-timeout', 'soon'], 2, /--approval-timeout takes a whole number/],
  [['call', 'click'], 3, /No browser is paired. Run "siterig pair"/],
  [['mcp', '--headless'], 2, /--headless needs --launch/],
  [['mcp', '--files', 'absent'], 2, /no file or folder at absent/],
  [['mcp', '--launch', '--executable', 'absent'], 3, /no browser to run at absent/],
  [['open', 'file:///notes.txt'], 2, /must be an http or https URL/],
  [['open', '--browser', 'lynx'], 2, /--browser takes one of chromium, firefox/],
  [['open', '--allow', 'https://*.example.com'], 2, /not the pattern/],
  [['open', '--pack', 'absent.json'], 2, /no file to read at absent.json/],
  [['pack', 'check'], 2, /siterig pack check FILE/],
  [['pack', 'check', '.'], 2, /no file to read at \./],
  [['pair', '--port', '70000'], 2, /--port takes a whole number/],
  [[...ask, '--provider', 'oracle'], 2, /--provider takes one of/],
  [[...ask, '--provider', 'gemini'], 2, /GEMINI_API_KEY/],
  [[...ask, '--backend', 'http://127.0.0.1/'], 2, /ws:\/\//],
])('siterig %j ends with code %i and one line that names the cause', async (args, code, cause) => {
  expectOneLine(await useAccount().run(args, { input: null }), code, cause);
});

test('a program that is no browser is named, and leaves nothing behind', async () => {
  const account = useAccount();
  const executable = account.write('broken', '#!/bin/sh\nexit 7\n', { mode: 0o755 });
  const result = await account.run([
    'open',
    'http://127.0.0.1/',
    '--headless',
    '--executable',
    executable,
  ]);
  expectOneLine(result, 3, /broken ended as it started \(exit code 7/);
  await expect.poll(() => account.leftovers()).toEqual([]);
});

test('oversized arguments on stdin are refused with the limit', async () => {
  const input = JSON.stringify({ text: 'x'.repeat(2_000_000) });
  expectOneLine(await useAccount().run(['call', 'fill', '-'], { input }), 1, /limit of 1 MB/);
});

test('an oversized MCP message ends the server with the limit', async () => {
  const input = 'x'.repeat(11 * 2 ** 20);
  expectOneLine(await useAccount().run(['mcp'], { input }), 1, /limit of 10 MB/);
});

test('the MCP server gets past a line that is not JSON', async () => {
  const server = useAccount().start(['mcp'], { input: null });
  server.child.stdin.write('{oops\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  expect(JSON.parse(await server.firstLine())).toMatchObject({ id: 1, result: {} });
  await expect.poll(() => server.output.stderr).toMatch(/skipped.*JSON/);
});

test('a taken port is named, and the program on it is left alone', async () => {
  let connections = 0;
  const holder = createServer(() => connections++);
  onTestFinished(() => void holder.close());
  const port = await listenOnLoopback(holder);
  const result = await useAccount().run(['pair', '--port', String(port)]);
  expectOneLine(result, 3, new RegExp(`Another program holds port ${port}`));
  expect({ connections, listening: holder.listening }).toEqual({ connections: 0, listening: true });
});

test('with no browser the MCP server starts, and a call says how to connect one', async () => {
  const session = await useAccount().mcp();
  expect(await session.names()).toEqual(['list_actions', 'call_action']);
  expect(await session.call('list_actions')).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^UNAVAILABLE: .*siterig pair/),
  });
});
