import { createServer } from 'node:http';
import sirv from 'sirv';
import { parseFlags, webUrl } from '../flags';
import { builtFolder } from '../installed';
import { launch } from '../launch/launch';
import { hasDisplay, launchFlags, launchOptions } from '../launch/options';
import { log, print } from '../output';
import { publish } from '../relay/address';
import { listenOnLoopback } from '../relay/listen';

async function servePlayground(): Promise<URL> {
  const server = createServer(sirv(builtFolder('playground')));
  return new URL(`http://127.0.0.1:${await listenOnLoopback(server)}/`);
}

export async function run(words: string[]): Promise<void> {
  const { values, positionals } = parseFlags(words, launchFlags, 1);
  const options = await launchOptions(values);
  const [given] = positionals;
  const url = given === undefined ? await servePlayground() : webUrl('The address', given);
  const unattended = options.headless || !hasDisplay();
  // Nobody is there to turn the playground on, and its port is not known in time for --allow.
  if (unattended && given === undefined) options.allow.push(url.origin);

  const { address, ended } = await launch(options, url.href);
  publish(address);
  if (unattended && !options.allow.includes(url.origin)) {
    log(`${url.origin} is off, and nobody is there to turn it on. Add --allow ${url.origin}`);
  }
  log('Ready. In another terminal, try "siterig call read_page". Ctrl+C closes the browser.');
  print(url.href);
  await ended;
}
