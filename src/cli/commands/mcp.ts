import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../action/status';
import { offeredFiles } from '../files';
import { approvalFlag, approvalMilliseconds, Misuse, parseFlags, webUrl } from '../flags';
import { launch } from '../launch/launch';
import { launchFlags, launchOptions } from '../launch/options';
import type { Reach } from '../mcp/line';
import { addressOf, PAIRED } from '../relay/address';
import { connectTo } from '../relay/connection';
import { reachPaired } from '../relay/reach';

const launchOnlyFlags = { ...launchFlags, url: { type: 'string' } } as const;

const flags = {
  ...launchOnlyFlags,
  ...approvalFlag,
  launch: { type: 'boolean' },
  client: { type: 'string' },
  files: { type: 'string', multiple: true },
} as const;

export async function run(words: string[]): Promise<void> {
  const { values } = parseFlags(words, flags);
  const stray = Object.keys(launchOnlyFlags).find((flag) => flag in values);
  if (stray && !values.launch) throw new Misuse(`--${stray} needs --launch.`);
  const { files = [], client: name } = values;
  const settings = { files, name, approvalMilliseconds: approvalMilliseconds(values) };
  const url = values.url === undefined ? undefined : webUrl('--url', values.url).href;
  await offeredFiles(files);

  async function serve(reach: Reach): Promise<void> {
    // The SDK takes a while to load, so a launched browser gets to start first.
    await setImmediate();
    await (await import('../mcp/server')).serveMcp(reach, settings);
  }
  if (!values.launch) {
    return serve({ start: reachPaired, join: (client) => connectTo(addressOf(PAIRED), client) });
  }

  const launching = launch(await launchOptions(values), url);
  const browserLost = launching.then(async ({ ended }) => {
    throw new Refusal('UNAVAILABLE', `The browser was closed (${await ended}).`);
  });
  const start: Reach['start'] = async (client) => (await launching).connect(client);
  await Promise.race([browserLost, serve({ start, join: start })]);
}
