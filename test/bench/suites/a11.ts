import { EventEmitter, once } from 'node:events';
import { WebSocket, WebSocketServer } from 'ws';
import { decodeMessage } from '../../../src/backends/a11/wire/messages';
import { Reassembly } from '../../../src/backends/a11/wire/packets';
import { framesOf, startImpostor } from '../../fixtures/a11-impostor';
import { bundle } from '../../fixtures/bundle';
import { Rig } from '../../harness/rig';
import { startA11 } from '../../live/servers/a11';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { median, printTable, time } from '../measure';

const WARM_UP = 300;
const CALLS = 1000;

const urlOf = (server) => `ws://127.0.0.1:${server.address().port}/`;

async function listen() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  return server;
}

/** What the real backend sends for one call: from the first word of it to the last before the answer. */
async function record(runTurn) {
  const [model, a11, relay] = await Promise.all([startStandIn(), startA11(), listen()]);
  const messages = [];
  let answered = false;
  relay.on('connection', (client) => {
    const backend = new WebSocket(a11.url);
    const opened = once(backend, 'open');
    const reassembly = new Reassembly();
    client.on('message', (frame) => {
      answered ||= frame.includes('#siterig_result');
      opened.then(() => backend.send(frame));
    });
    backend.on('message', (frame) => {
      const bytes = reassembly.add(new Uint8Array(frame));
      const begun = messages.length > 0 || /-remote-|#new_interactions/.test(frame.toString());
      if (bytes && begun && !answered) messages.push(decodeMessage(bytes));
      client.send(frame);
    });
  });
  try {
    model.script(call('move', { ids: [2, 3], dx: 1 }), 'Moved.');
    await runTurn(urlOf(relay), model.baseUrl);
    return messages;
  } finally {
    relay.close();
    model.close();
    await a11.stop();
  }
}

/** The recorded frames, as those of the `count`th call of the turn `turnId`. */
function replayed(messages, turnId, count) {
  const [, recordedId] = /(.*)-remote-/.exec(messages.flatMap(({ calls }) => calls)[0].id);
  const renamed = (text) =>
    text.replaceAll(recordedId, `${recordedId}${count}`).replace(/^[\da-f-]{36}#/, `${turnId}#`);
  const ports = (list) => list.map((port) => ({ ...port, node: renamed(port.node) }));
  return messages.flatMap(({ calls, fragments }) =>
    framesOf({
      calls: calls.map(({ id, inputs, outputs, ...rest }) => ({
        ...rest,
        id: renamed(id),
        inputs: ports(inputs),
        outputs: ports(outputs),
      })),
      fragments: fragments.map(({ node, chunk, position, continued }) => ({
        node: renamed(node),
        continued,
        // The turn's own streams go on from call to call.
        position: node.includes('-remote-') ? position : null,
        chunk: node.endsWith('#new_interactions')
          ? { ...chunk, data: Buffer.from(renamed(Buffer.from(chunk.data).toString())) }
          : chunk,
      })),
    }),
  );
}

async function roundTrip(socket, frames) {
  const answer = once(socket, 'message');
  const milliseconds = await time(() => {
    for (const frame of frames) socket.send(frame);
    return answer;
  });
  return { milliseconds, answer: (await answer)[0] };
}

async function measureCalls(worker) {
  const runTurn = (url, baseUrl) =>
    worker.evaluate((route) => bundled.runTurn(route), {
      ...{ url, baseUrl, provider: 'ollama', model: 'scripted:latest', key: '', allowedTools: [] },
    });
  const messages = await record(runTurn);

  const echoes = await listen();
  async function echoOf(every) {
    const connection = once(echoes, 'connection');
    await worker.evaluate((...args) => bundled.echo(...args), urlOf(echoes), every);
    return (await connection)[0];
  }
  const [single, same] = [await echoOf(1), await echoOf(messages.length)];
  const turns = new EventEmitter();
  const began = once(turns, 'turn');
  const backend = await startImpostor({ onTurn: (peer) => turns.emit('turn', peer) });
  const ended = runTurn(backend.url, '').catch(() => {});
  const [{ id, socket }] = await began;
  while (!backend.heard.fragments.some(({ node }) => node.endsWith('#config'))) {
    await once(socket, 'message');
  }
  socket.removeAllListeners('message');

  const samples = { client: [], same: [], single: [] };
  for (let count = 0; count < WARM_UP + CALLS; count++) {
    const frames = replayed(messages, id, count);
    const trips = {
      client: await roundTrip(socket, frames),
      same: await roundTrip(same, frames),
      single: await roundTrip(single, [Buffer.concat(frames)]),
    };
    if (!trips.client.answer.includes('"moved"')) throw new Error('The call was not answered.');
    if (count < WARM_UP) continue;
    for (const [name, trip] of Object.entries(trips)) samples[name].push(trip.milliseconds);
  }
  backend.stop();
  echoes.close();
  await ended;

  const client = median(samples.client);
  const row = (what, times) => ({
    'Through the Chromium worker': what,
    'Median, ms': median(times),
    'Client ÷ this': client / median(times),
  });
  printTable(`A11: one call’s round trip, ${CALLS} times`, [
    row(`The client, on the backend’s ${messages.length} frames`, samples.client),
    row('A bare echo of the same frames', samples.same),
    row('A bare echo of the same bytes in one frame', samples.single),
  ]);
}

async function measureSize() {
  const entry = 'src/backends/a11/backend.ts';
  const size = async (external) => Buffer.byteLength(await bundle(entry, external)) / 1000;
  printTable('A11: the client’s size', [
    { Minified: 'The client, with MessagePack', kB: await size(['zod', 'idb', /^@ai-sdk/]) },
    { Minified: 'With the libraries that the background has anyway', kB: await size([]) },
  ]);
}

export default async function run() {
  await measureSize();
  const script = await bundle('test/bench/a11-worker.ts');
  const rig = await new Rig('chromium').start();
  try {
    const target = await rig.browser.waitForTarget((found) => found.type() === 'service_worker');
    const worker = await target.worker();
    // The debugger lets a script use eval, so zod would count on it, which the worker's policy forbids.
    await worker.evaluate('(globalThis.__zod_globalConfig ??= {}).jitless = true');
    await worker.evaluate(script);
    await measureCalls(worker);
  } finally {
    await rig.close();
  }
}
