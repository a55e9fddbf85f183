import { setTimeout as sleep } from 'node:timers/promises';
import { randomToken, toPairingCode } from '../../backends/bridge/proof';
import { parseFlags, wholeNumber } from '../flags';
import { installed } from '../installed';
import { log, print } from '../output';
import { addressOf, PAIRED, savedPairing } from '../relay/address';
import { type Connection, connectTo } from '../relay/connection';
import { startPairedRelay } from '../relay/reach';

const DEFAULT_PORT = 17_419;
const OFFER_MINUTES = 10;

async function reachRelayOn(port: number): Promise<Connection> {
  const client = { id: randomToken(), name: 'siterig pair', approvalMilliseconds: 0 };
  const address = addressOf(PAIRED);
  const running = await connectTo(address, client);
  if (address && running) {
    if ((await running.request('status', {})).port === port) return running;
    process.kill(address.pid);
    await running.closed;
  }
  return startPairedRelay(port, client);
}

async function expire(): Promise<never> {
  await sleep(OFFER_MINUTES * 60_000);
  throw new Error(`No browser used the code in ${OFFER_MINUTES} minutes.`);
}

export async function run(words: string[]): Promise<void> {
  const { values } = parseFlags(words, { port: { type: 'string' } });
  const saved = savedPairing();
  const port = wholeNumber('--port', values.port ?? String(saved?.port ?? DEFAULT_PORT), 65_535);
  const connection = await reachRelayOn(port);
  const secret = randomToken();
  function showCode(): void {
    log("In your browser, open Siterig's settings and paste this code under Paired clients:");
    print(toPairingCode({ port, secret }));
    if (saved) log('It will replace the browser that is paired now.');
    else log(`Not installed yet? Load ${installed.chromium} or ${installed.firefox} unpacked.`);
  }
  await Promise.race([connection.request('offer', { secret }, { onProgress: showCode }), expire()]);
  log('Paired. "siterig mcp" and "siterig call" now reach this browser.');
}
