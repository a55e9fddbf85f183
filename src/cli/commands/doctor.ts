import { version } from '../../../package.json';
import { toStatus } from '../../action/status';
import { randomToken } from '../../backends/bridge/proof';
import type { BrowserKind } from '../browser-places';
import { exitCodes } from '../exit';
import { installedBrowser } from '../find-browser';
import { parseFlags } from '../flags';
import { builtFolder } from '../installed';
import { hasDisplay } from '../launch/options';
import { print } from '../output';
import { addressOf, PAIRED, savedPairing } from '../relay/address';
import { reachOpened, reachPaired } from '../relay/reach';

const client = { id: randomToken(), name: 'siterig doctor', approvalMilliseconds: 0 };

function describeBrowser(kind: BrowserKind): string {
  return installedBrowser(kind) ?? 'none; one is installed when it is first needed';
}

async function describePairing(): Promise<string> {
  if (!savedPairing()) return 'none; run "siterig pair" to use your own browser';
  const connection = await reachPaired(client);
  await connection.request('catalog', {});
  const { port, clients } = await connection.request('status', {});
  const relay = `relay process ${addressOf(PAIRED)?.pid} on port ${port}`;
  return `connected; ${relay}; clients: ${clients.join(', ') || 'none'}`;
}

async function describeOpened(): Promise<string> {
  const connection = await reachOpened(client);
  await connection?.request('catalog', {});
  return connection ? 'connected; "siterig call" goes there' : 'none';
}

/** Each gives what it found, or throws the problem. */
const checks: Record<string, () => string | Promise<string>> = {
  Siterig: () => `${version} on Node ${process.versions.node}`,
  'Chrome extension': () => builtFolder('chromium'),
  'Firefox extension': () => builtFolder('firefox'),
  Playground: () => builtFolder('playground'),
  Chromium: () => describeBrowser('chromium'),
  Firefox: () => describeBrowser('firefox'),
  Display: () => (hasDisplay() ? 'found' : 'none; launched browsers run headless'),
  'Paired browser': describePairing,
  'Opened browser': describeOpened,
};

export async function run(words: string[]): Promise<number> {
  const { values } = parseFlags(words, { json: { type: 'boolean' } });
  const findings = await Promise.all(
    Object.entries(checks).map(async ([subject, check]) => {
      try {
        return { subject, ok: true, finding: await check() };
      } catch (error) {
        return { subject, ok: false, finding: toStatus(error).message };
      }
    }),
  );
  const lines = findings.map(
    ({ subject, ok, finding }) => `${ok ? 'ok     ' : 'PROBLEM'} ${subject.padEnd(18)} ${finding}`,
  );
  print(values.json ? JSON.stringify(findings) : lines.join('\n'));
  return findings.every(({ ok }) => ok) ? exitCodes.done : exitCodes.failed;
}
