import browser from 'webextension-polyfill';
import type { Services } from './answer';
import type { BridgeCommands } from './commands';
import { type DialFailure, dial, type ProvedRelay } from './dial';
import { adoptLaunch } from './launched';
import { Link } from './link';
import { type Pairing, storedPairings } from './pairings';
import { fromPairingCode, sign } from './proof';
import { WAKE_MILLISECONDS } from './protocol';

const WAKE_ALARM = 'bridge';

const pairingProblems: Record<DialFailure, string> = {
  absent: 'Nothing is waiting for this code. Run "siterig pair" again and leave it running.',
  unproved:
    'The code is wrong or used up, or another program holds its port. Run "siterig pair" again.',
  occupied: 'Another browser has just used this code. Run "siterig pair" again.',
};

/** Must be called as the background starts, or the events that wake it are lost. */
export function startBridge(services: Promise<Services>): BridgeCommands {
  let links: Link[] = [];

  async function keepWaking(): Promise<void> {
    if (links.length === 0) await browser.alarms.clear(WAKE_ALARM);
    else await browser.alarms.create(WAKE_ALARM, { periodInMinutes: WAKE_MILLISECONDS / 60_000 });
  }

  const restored = Promise.all([services, storedPairings.get()]).then(([ready, pairings]) => {
    links = pairings.map((pairing) => new Link(pairing, ready));
    void keepWaking();
    return ready;
  });

  async function replace(isOld: (pairing: Pairing) => boolean, ...added: Link[]): Promise<void> {
    for (const link of links) if (isOld(link.pairing)) link.revoke();
    links = [...links.filter((link) => !isOld(link.pairing)), ...added];
    await storedPairings.set(links.map((link) => link.pairing));
    await keepWaking();
  }

  /** A relay holds one secret, so a new pairing ends any other on its port. */
  async function add(pairing: Pairing, relay?: ProvedRelay): Promise<void> {
    const link = new Link(pairing, await restored, relay);
    await replace(({ port }) => port === pairing.port, link);
  }

  // Being woken is all that these two are for.
  browser.runtime.onStartup.addListener(() => {});
  browser.alarms.onAlarm.addListener(() => {});
  browser.runtime.onInstalled.addListener(async () => {
    await restored;
    const pairing = await adoptLaunch();
    if (pairing) await add(pairing);
  });

  return {
    async pairings() {
      await restored;
      return links.map((link) => link.view());
    },
    async pair(code) {
      const offered = fromPairingCode(code);
      const relay = await dial(offered);
      if (typeof relay === 'string') throw new Error(pairingProblems[relay]);
      const pairing: Pairing = {
        id: crypto.randomUUID(),
        name: relay.name,
        port: offered.port,
        secret: await sign('lasting', offered, relay.challenges),
        pairedAt: Date.now(),
        approver: 'person',
        launched: false,
      };
      await add(pairing, relay);
    },
    async revokePairing(id) {
      await restored;
      await replace((pairing) => pairing.id === id);
    },
  };
}
