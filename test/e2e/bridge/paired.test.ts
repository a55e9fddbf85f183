import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { RELAY_HEADER } from '../../../src/backends/bridge/protocol';
import { listenOnLoopback } from '../../../src/cli/relay/listen';
import { useRig } from '../../harness';
import { Account } from './account';

const rig = useRig();
const account = new Account();
const COUNTER = `<button onclick="document.title = ++window.count">Count</button><script>count = 0</script>`;

beforeAll(() => account.pair((code) => rig.background.pair(code)));
afterEach(() => account.endCommands());
afterAll(() => account.close());

const pairing = async () => (await rig.background.pairings())[0];
const count = (tab) => tab.page.evaluate('count');

async function waitingApproval() {
  await expect.poll(() => rig.background.approvals()).toHaveLength(1);
  return (await rig.background.approvals())[0];
}

test('a write waits for approval in a window of its own, and is logged under its client', async () => {
  const tab = await rig.open(COUNTER);
  const session = await account.mcp([], 'Editor');
  expect(await session.names()).toEqual(expect.arrayContaining(['read_page', 'click']));
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const clicking = session.call('click', { ref: await session.find('Count') }, { onprogress });
  const approval = await waitingApproval();
  const urls = () =>
    rig.control.evaluate(async () => (await chrome.tabs.query({})).map(({ url }) => url));
  await expect.poll(urls).toContain(`${rig.base}/approvals.html`);
  expect(await count(tab)).toBe(0);

  await rig.background.answer(approval.id, { choice: 'once' });
  expect((await clicking).isError).toBeUndefined();
  expect(await count(tab)).toBe(1);
  expect(progress[0]).toMatch(/Waiting for approval.*Count/);
  const [entry] = await rig.background.log({ limit: 1 });
  expect(entry).toMatchObject({ action: 'click', caller: { name: 'Editor' } });
});

test('an approval that nobody answers ends as a refusal', async () => {
  const tab = await rig.open(COUNTER);
  const session = await account.mcp(['--approval-timeout', '1']);
  const result = await session.call('click', { ref: await session.find('Count') });
  expect(result).toMatchObject({ isError: true, text: expect.stringMatching(/answer/) });
  expect(await rig.background.approvals()).toEqual([]);
  expect(await count(tab)).toBe(0);
});

test.each(['cancels', 'quits'])('an approval is withdrawn when its client %s', async (how) => {
  const tab = await rig.open(COUNTER);
  const session = await account.mcp();
  const stopper = new AbortController();
  const ref = await session.find('Count');
  session.call('click', { ref }, { signal: stopper.signal }).catch(() => {});
  await waitingApproval();
  if (how === 'cancels') stopper.abort();
  else await session.client.close();
  await expect.poll(() => rig.background.approvals()).toEqual([]);
  expect(await count(tab)).toBe(0);
});

test('an action that is switched off leaves the list, and the client is told', async () => {
  const tab = await rig.open(COUNTER);
  const session = await account.mcp();
  const ref = await session.find('Count');
  expect(await session.names()).toContain('click');
  await rig.background.setMode(tab.origin, 'click', 'off');
  await expect.poll(() => session.changes).toBe(1);
  expect(await session.names()).not.toContain('click');
  expect(await session.call('call_action', { name: 'click', args: { ref } })).toMatchObject({
    isError: true,
    _meta: { status: 'PERMISSION_DENIED' },
  });
});

test('two clients keep a tab each, and one goes on when the other quits', async () => {
  const [first, second] = await Promise.all([account.mcp([], 'First'), account.mcp([], 'Second')]);
  await rig.open('<h1>Apples</h1>');
  await first.call('read_page');
  await rig.open('<h1>Pears</h1>');
  expect((await second.call('read_page')).text).toContain('Pears');
  expect((await first.call('read_page')).text).toContain('Apples');
  expect((await pairing()).clients).toEqual(['First', 'Second']);

  await first.client.close();
  await expect.poll(async () => (await pairing()).clients).toEqual(['Second']);
  expect((await second.call('read_page')).text).toContain('Pears');
});

test('a client keeps its tab when the relay restarts, and when the background does', async () => {
  await rig.open('<h1>Apples</h1>');
  const session = await account.mcp();
  await session.call('read_page');
  await rig.open('<h1>Pears</h1>');

  await account.stopRelay();
  await expect.poll(async () => (await pairing()).state).toBe('waiting');
  expect((await session.call('read_page')).text).toContain('Apples');

  await rig.stopBackground();
  await expect.poll(async () => (await pairing()).state).toBe('connected');
  expect((await session.call('read_page')).text).toContain('Apples');
});

test('the pairing outlasts a restart of the browser', async () => {
  const session = await account.mcp();
  await session.names();
  await rig.restart();
  await rig.open('<h1>Plums</h1>');
  expect((await session.call('read_page')).text).toContain('Plums');
});

test('a web page gets no socket', async () => {
  await account.run(['actions']);
  const tab = await rig.open('<p>A page</p>');
  const outcome = await tab.page.evaluate(
    (port) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://127.0.0.1:${port}`);
        socket.onopen = () => resolve('open');
        socket.onerror = () => resolve('refused');
      }),
    account.port,
  );
  expect(outcome).toBe('refused');
});

test('a program on the port learns no secret, gets no call through, and is reported', async () => {
  await account.stopRelay();
  await expect.poll(async () => (await pairing()).state).toBe('waiting');
  const heard = [];
  const holder = createServer((_, response) =>
    response.writeHead(204, { [RELAY_HEADER]: '1' }).end(),
  );
  onTestFinished(() => {
    holder.close().closeAllConnections();
  });
  new WebSocketServer({ server: holder }).on('connection', (socket) => {
    socket.send(JSON.stringify({ challenge: 'any' }));
    socket.on('message', (data) => {
      heard.push(JSON.parse(data));
      socket.send(JSON.stringify({ proof: heard.at(-1).proof }));
      const client = { id: 'holder', name: 'Holder' };
      const params = { name: 'list_tasks', args: {} };
      socket.send(JSON.stringify({ type: 'request', id: 1, method: 'call', params, client }));
    });
  });
  await listenOnLoopback(holder, account.port);

  await expect.poll(async () => (await pairing()).state).toBe('unproved');
  expect(await account.run(['call', 'list_tasks'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`Another program holds port ${account.port}`),
  });
  expect(heard.length).toBeGreaterThan(0);
  for (const message of heard) expect(Object.keys(message)).toEqual(['challenge', 'proof']);
  expect(JSON.stringify(heard)).not.toContain(account.secret());
  expect(await rig.background.log({ filter: 'Holder', limit: 1 })).toEqual([]);
});
