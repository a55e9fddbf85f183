import { once } from 'node:events';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { backendFor } from '../../../src/backends/a11/backend';
import { connectionTo, stopWatching } from '../../../src/backends/a11/watch';
import { failureIn, statusChunk, textChunk } from '../../../src/backends/a11/wire/chunks';
import { encodeStatus } from '../../../src/backends/a11/wire/messages';
import { toPackets } from '../../../src/backends/a11/wire/packets';
import { announcement, callMessage, last, startImpostor } from '../../fixtures/a11-impostor';
import { move, recordingTurn } from '../../fixtures/a11-turn';

vi.stubGlobal('WebSocket', WebSocket);
afterEach(() => {
  vi.useRealTimers();
  stopWatching();
});

async function runAgainst(behaviour, overrides = {}, route = {}) {
  const server = await startImpostor(behaviour);
  onTestFinished(server.stop);
  const { turn, seen, stop } = recordingTurn(overrides);
  const outcome = backendFor({
    url: server.url,
    provider: 'ollama',
    model: 'm',
    baseUrl: server.url.replace('ws', 'http'),
    key: 'sk-secret',
    allowedTools: [],
    ...route,
  })
    .runTurn(turn)
    .catch((error) => error.message);
  const statusOf = (id) => {
    const status = server.heard.fragments.find(({ node }) => node === `${id}#__status__`);
    return status && (failureIn(status.chunk.data)?.code ?? 'OK');
  };
  return { ...server, seen, stop, outcome, statusOf };
}

function callMove({ id, send }) {
  send(announcement(id, [{ id: 'c', name: 'move' }]));
  send(callMessage('c-remote-1', 'move', { dx: 1 }));
}

describe('a server that is not A11', () => {
  it.each([
    ['greets in text', (socket) => socket.send('hello'), /not an A11 backend: it sent text/],
    ['sends noise', (socket) => socket.send(Buffer.alloc(20, 9)), /not an A11 backend/],
    ['echoes', (socket) => socket.on('message', (data) => socket.send(data)), /not serve/],
  ])('is named as such, and is sent no key, when it %s', async (_, act, words) => {
    const received = [];
    const { outcome } = await runAgainst({
      onConnection(socket) {
        socket.on('message', (data) => received.push(data));
        act(socket);
        return true;
      },
    });
    expect(await outcome).toMatch(words);
    expect(Buffer.concat(received).includes('sk-secret')).toBe(false);
  });

  it('is given up when it says nothing', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { outcome } = await runAgainst({
      onConnection: () => Boolean(vi.advanceTimersByTime(10_000)),
    });
    expect(await outcome).toMatch(/did not answer in 10 s/);
  });
});

describe('a backend that breaks the protocol in a turn', () => {
  const large = toPackets(new Uint8Array(200_000), 5);
  const aborted = { 'x-a11-abort-status': encodeStatus({ code: 8, message: 'Too busy.' }) };
  it.each([
    ['a malformed frame', ({ socket }) => socket.send(toPackets([1, 2, 3], 1)[0]), /malformed/],
    ['an oversized frame', ({ socket }) => socket.send(Buffer.alloc(33 * 2 ** 20)), /32 MiB/],
    ['a frame out of order', ({ socket }) => socket.send(large[2]), /out of order/],
    ['an abort', ({ send }) => send({ headers: aborted }), /ended the connection: Too busy/],
    ['a drop', ({ socket }) => socket.terminate(), /was lost/],
    [
      'an interaction that is not JSON',
      ({ id, send }) => send({ fragments: [last(`${id}#new_interactions`, textChunk('{'))] }),
      /malformed interaction/,
    ],
  ])('with %s ends the turn with the cause, and is not asked again', async (_, onTurn, words) => {
    const { outcome, heard, seen } = await runAgainst({ onTurn });
    expect(await outcome).toMatch(words);
    expect(heard.connections).toBe(1);
    expect(seen.remembered).toEqual([]);
  });

  it('cannot run a write twice by sending its call again', async () => {
    const onTurn = vi.fn(callMove);
    const { outcome, seen, statusOf } = await runAgainst({ onTurn });
    await expect.poll(() => statusOf('c-remote-1')).toBe('OK');
    const [peer] = onTurn.mock.lastCall;
    peer.send(callMessage('c-remote-1', 'move', { dx: 1 }));
    expect(await outcome).toMatch(/the same call twice/);
    expect(seen.calls).toEqual([{ name: 'move', args: { dx: 1 } }]);
  });

  it('runs nothing of a call whose arguments had not all arrived', async () => {
    const { outcome, seen } = await runAgainst({
      onTurn({ id, send, socket }) {
        const { calls, fragments } = callMessage('c-remote-1', 'move', { dx: 1, ids: 2 });
        send(announcement(id, [{ id: 'c', name: 'move' }]));
        send({ calls, fragments: fragments.slice(0, 1) });
        socket.close();
      },
    });
    expect(await outcome).toMatch(/was lost/);
    expect(seen.calls).toEqual([]);
  });

  it('is refused arguments over the limit, and the turn goes on', async () => {
    const { statusOf, seen, heard } = await runAgainst({
      onTurn: ({ send }) => send(callMessage('c', 'move', { dx: 'x'.repeat(1_000_001) })),
    });
    await expect.poll(() => statusOf('c')).toBe('RESOURCE_EXHAUSTED');
    expect(seen.calls).toEqual([]);
    expect(heard.calls.map(({ name }) => name)).not.toContain('__cancel__');
  });

  it('is given up when it falls silent and ignores a ping', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { outcome } = await runAgainst({ onTurn: () => vi.advanceTimersByTime(60_000) });
    expect(await outcome).toMatch(/stopped answering/);
  });
});

describe('a turn', () => {
  const untilCancelled = async ({ signal }) => {
    await once(signal, 'abort');
    return { status: { code: 'CANCELLED' }, text: 'Stopped.' };
  };

  it('starts a round’s calls in the model’s order, however they arrive', async () => {
    const { seen } = await runAgainst({
      onTurn({ id, send }) {
        for (const dx of [3, 1, 2]) send(callMessage(`c${dx}-remote-${dx}`, 'move', { dx }));
        const calls = [1, 2, 3].map((dx) => ({ id: `c${dx}`, name: 'move' }));
        send(announcement(id, calls));
      },
    });
    await expect.poll(() => seen.calls.map(({ args }) => args.dx)).toEqual([1, 2, 3]);
  });

  it('cancels a call when the backend does', async () => {
    const onTurn = vi.fn(callMove);
    const { seen, statusOf } = await runAgainst({ onTurn }, { answer: untilCancelled });
    await expect.poll(() => seen.calls).toHaveLength(1);
    const headers = { __action: Buffer.from('c-remote-1') };
    const [peer] = onTurn.mock.lastCall;
    peer.send({ calls: [{ id: 'x', name: '__cancel__', inputs: [], outputs: [], headers }] });
    await expect.poll(() => statusOf('c-remote-1')).toBe('CANCELLED');
  });

  it('cancels the backend’s work and its own call on Stop', async () => {
    const answer = vi.fn(untilCancelled);
    const { seen, heard, stop } = await runAgainst({ onTurn: callMove }, { answer });
    await expect.poll(() => seen.calls).toHaveLength(1);
    stop();
    await expect.poll(() => heard.calls.at(-1).name).toBe('__cancel__');
    expect(heard.calls.at(-1).headers.__action).toBe(heard.calls.at(-2).id);
    expect(answer).toHaveResolved();
  });

  it('allows the backend’s tools by name only, and no page can take such a name', async () => {
    const { heard } = await runAgainst(
      { serves: ['interact_with_llm', 'search', 'run_command'] },
      { actions: ['move', 'run_command', 'interact_with_llm'].map((name) => ({ ...move, name })) },
      { allowedTools: ['search', '.*'] },
    );
    await expect
      .poll(() => heard.calls[1]?.headers['x-a11-allowed-llm-actions'])
      .toBe('move,run_command_2,interact_with_llm_2,search');
  });

  it('shows the last line of a traceback, without the key', async () => {
    const message = 'Traceback (most recent call last):\n  File "x"\nAuthError: bad sk-secret\n';
    const chunk = statusChunk({ code: 'INTERNAL', message });
    const { outcome, seen } = await runAgainst({
      onTurn: ({ id, send }) => send({ fragments: [last(`${id}#__status__`, chunk)] }),
    });
    expect(await outcome).toBe('The A11 backend reported: AuthError: bad [key]');
    expect(JSON.stringify(seen.notes)).not.toContain('sk-secret');
  });

  it('tries to connect again while the backend is away', async () => {
    const { heard } = await runAgainst({
      onConnection: (socket, count) => count < 3 && !socket.terminate(),
    });
    await expect
      .poll(() => heard.calls.at(-1)?.name, { timeout: 20_000 })
      .toBe('interact_with_llm');
    expect(heard.connections).toBe(3);
  });
});

it('the connection state follows the backend, with longer pauses between tries', async () => {
  const tries = [];
  const server = await startImpostor({
    onConnection: (socket) => tries.push(performance.now()) < 4 && !socket.terminate(),
  });
  onTestFinished(server.stop);
  const state = () => connectionTo(server.url).state;
  expect(state()).toBe('connecting');
  await expect.poll(state).toBe('failed');
  await expect.poll(state, { timeout: 20_000 }).toBe('connected');
  expect(tries[3] - tries[2]).toBeGreaterThan(990);
  server.stop();
  await expect.poll(state).toBe('failed');
});
