import { once } from 'node:events';
import { statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { fromPairingCode, randomToken, sign } from '../../../src/backends/bridge/proof';
import { closeCodes } from '../../../src/backends/bridge/protocol';
import { connectTo } from '../../../src/cli/relay/connection';
import { listenOnLoopback } from '../../../src/cli/relay/listen';
import { useAccount } from '../../e2e/bridge/use-account';
import { freePort } from '../../live/servers/free-port';

const EXTENSION = 'chrome-extension://abcdefghijklmnopabcdefghijklmnop';

/** A relay with a pairing code on offer. */
async function offer() {
  const account = useAccount();
  const pairing = account.start(['pair', '--port', String(await freePort())]);
  return { account, pairing, credentials: fromPairingCode(await pairing.firstLine()) };
}

/** Takes the extension's part in the handshake. Gives the relay's answer, or its close code. */
async function greet(port, credentials) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`, { origin: EXTENSION });
  onTestFinished(() => socket.terminate());
  const [first] = await once(socket, 'message');
  const challenges = { relay: JSON.parse(first).challenge, browser: randomToken() };
  const proof = await sign('browser', credentials, challenges);
  socket.send(JSON.stringify({ challenge: challenges.browser, proof }));
  const [answer] = await Promise.race([once(socket, 'message'), once(socket, 'close')]);
  return { socket, challenges, answer: JSON.parse(answer) };
}

test.each([
  ['a web page', { origin: 'http://127.0.0.1:3000' }],
  ['a page with an opaque origin', { origin: 'null' }],
  ['a program with no origin', {}],
  ['a request for another host', { origin: EXTENSION, headers: { host: 'shop.example' } }],
])('%s gets no socket', async (_, options) => {
  const { credentials } = await offer();
  const [error] = await once(new WebSocket(`ws://127.0.0.1:${credentials.port}`, options), 'error');
  expect(error.message).toContain('403');
});

test('another extension, without the secret, gets no proof and no call', async () => {
  const { credentials, pairing } = await offer();
  const { answer } = await greet(credentials.port, { ...credentials, secret: randomToken() });
  expect(answer).toBe(closeCodes.unproved);
  expect(pairing.child.exitCode).toBeNull();
});

test('a proof that was made for another port is refused', async () => {
  const { credentials } = await offer();
  const { answer } = await greet(credentials.port, { ...credentials, port: credentials.port + 1 });
  expect(answer).toBe(closeCodes.unproved);
});

test('the relay proves itself, keeps the pairing private, and takes a code once', async () => {
  const { account, credentials, pairing } = await offer();
  const { answer, challenges } = await greet(credentials.port, credentials);
  expect(answer.proof).toBe(await sign('relay', credentials, challenges));
  expect((await pairing.done).code).toBe(0);
  for (const file of ['pairing.json', 'relays/paired.json']) {
    expect(statSync(join(account.home, file)).mode & 0o077).toBe(0);
  }
  expect((await greet(credentials.port, credentials)).answer).toBe(closeCodes.unproved);
});

test('a call whose browser goes away says that its outcome is unknown', async () => {
  const { account, credentials } = await offer();
  const { socket } = await greet(credentials.port, credentials);
  socket.on('message', (data) => JSON.parse(data).type === 'request' && socket.terminate());
  expect(await account.run(['call', 'click'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/UNKNOWN: .*may or may not have run/),
  });
});

test('a client with a wrong token gets nothing', async () => {
  const { account } = await offer();
  const socket = connect(account.relay().port, '127.0.0.1');
  socket.write(randomToken());
  expect(await text(socket)).toBe('');
});

test("a client tells nothing to a program on a dead relay's port", async () => {
  const holder = createServer();
  const heard = once(holder, 'connection').then(([socket]) => {
    socket.write(randomToken());
    return text(socket);
  });
  onTestFinished(() => void holder.close());
  const port = await listenOnLoopback(holder);
  const address = { pid: 0, port, knock: randomToken(), welcome: randomToken() };
  expect(await connectTo(address, { name: 'Test', approvalMilliseconds: 1 })).toBeUndefined();
  expect(await heard).toBe(address.knock);
});
