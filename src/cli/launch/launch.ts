import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, toStatus } from '../../action/status';
import { randomToken } from '../../backends/bridge/proof';
import { LAUNCH_FILE, type LaunchFile } from '../../backends/bridge/protocol';
import { findBrowser } from '../find-browser';
import { builtFolder } from '../installed';
import { log } from '../output';
import type { Address } from '../relay/address';
import { type Connection, connectTo } from '../relay/connection';
import type { Introduction } from '../relay/messages';
import { chromium } from './chromium';
import { firefox } from './firefox';
import { hasDisplay, type LaunchOptions } from './options';
import { startBrowser } from './process';
import { FOLDER_PREFIX } from './reap';

const START_SECONDS = 120;

export type Launched = {
  address: Address;
  /** The tab that holds the URL, if one was given. */
  tabId?: number;
  connect(client: Introduction): Promise<Connection>;
  /** Resolves, with how it ended, once the browser is gone. */
  ended: Promise<string>;
};

async function start(options: LaunchOptions, url?: string): Promise<Launched> {
  const { kind, allow, packs } = options;
  const built = builtFolder(kind);
  const executable = await findBrowser(kind, options.executable);
  const headless = options.headless || !hasDisplay();
  if (headless && !options.headless) log('There is no display, so the browser runs headless.');

  const engine = { chromium, firefox }[kind];
  const folder = mkdtempSync(join(tmpdir(), FOLDER_PREFIX));
  const profile = join(folder, 'profile');
  const extension = join(realpathSync(folder), 'extension');
  mkdirSync(profile);
  const args = engine.prepare(profile, headless, extension);
  const { child, ended } = startBrowser(executable, args, folder);

  // The rest is loaded and made while the browser starts.
  const { Relay } = await import('../relay/relay');
  const secret = randomToken();
  const relay = new Relay(secret);
  const { port, address } = await relay.listen();
  const file: LaunchFile = { port, secret, allow, packs, approver: headless ? 'nobody' : 'person' };
  cpSync(built, extension, { recursive: true });
  writeFileSync(join(extension, LAUNCH_FILE), JSON.stringify(file));

  const problem = await Promise.race([
    Promise.all([once(relay, 'browser'), engine.install(extension, child, profile)]).then(() => ''),
    ended.then((how) => `ended as it started (${how})`),
    sleep(START_SECONDS * 1000, `did not connect in ${START_SECONDS} s`),
  ]);
  if (problem) throw new Error(`${executable} ${problem}.`);

  async function connect(client: Introduction): Promise<Connection> {
    const connection = await connectTo(address, client);
    if (connection) return connection;
    throw new Error("The launched browser's relay does not answer.");
  }
  if (!url) return { address, connect, ended };
  const launcher = await connect({ id: 'launcher', name: 'siterig', approvalMilliseconds: 0 });
  const tabId = await launcher.request('visit', { url });
  launcher.close();
  return { address, connect, ended, tabId };
}

/** A browser on a temporary profile, paired with a relay in this process and with nothing else. */
export function launch(options: LaunchOptions, url?: string): Promise<Launched> {
  return start(options, url).catch((error) => {
    throw new Refusal('UNAVAILABLE', toStatus(error).message);
  });
}
