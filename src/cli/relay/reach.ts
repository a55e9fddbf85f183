import { Refusal } from '../../action/status';
import { addressOf, openedNames, PAIRED, savedPairing, withdraw } from './address';
import { type Connection, connectTo } from './connection';
import type { Introduction } from './messages';

/** Starts the paired browser's relay, which stays in the background, and connects to it. */
export async function startPairedRelay(port: number, client: Introduction): Promise<Connection> {
  const { spawnOwn } = await import('../own-process');
  const relay = spawnOwn(['relay', String(port)], ['ignore', 'ignore', 'ignore', 'ipc']);
  const { problem = 'The relay did not start.' } = await new Promise<{ problem?: string }>(
    (resolve) => relay.once('message', resolve).once('disconnect', () => resolve({})),
  );
  if (relay.connected) relay.disconnect();
  relay.unref();
  // The port may have gone to a relay that another client started at the same moment.
  for (let tries = 0; tries < 10; tries++) {
    const connection = await connectTo(addressOf(PAIRED), client);
    if (connection) return connection;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Refusal('UNAVAILABLE', problem);
}

export async function reachPaired(client: Introduction): Promise<Connection> {
  const running = await connectTo(addressOf(PAIRED), client);
  if (running) return running;
  const pairing = savedPairing();
  if (pairing) return startPairedRelay(pairing.port, client);
  throw new Refusal(
    'UNAVAILABLE',
    'No browser is paired. Run "siterig pair" to use your own, or get a fresh one with "siterig open" or "siterig mcp --launch".',
  );
}

/** The newest browser from `siterig open` that still runs. */
export async function reachOpened(client: Introduction): Promise<Connection | undefined> {
  for (const name of openedNames()) {
    const address = addressOf(name);
    const connection = await connectTo(address, client);
    if (connection) return connection;
    // One that is only slow must stay, or the next call would go to another browser.
    if (address && isRunning(address.pid)) {
      throw new Refusal('UNAVAILABLE', `"siterig open" (process ${address.pid}) does not answer.`);
    }
    withdraw(name);
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
