import browser, { type WebNavigation } from 'webextension-polyfill';
import { Refusal } from '../../action/status';
import { packCommands } from '../../broker/pack-commands';
import { updateSite } from '../../store/sites';
import type { Pairing } from './pairings';
import { LAUNCH_FILE, type LaunchFile } from './protocol';

const LOAD_MILLISECONDS = 20_000;

/** If the `siterig` command started this browser, applies its `--allow` and `--pack`, and gives its pairing. */
export async function adoptLaunch(): Promise<Pairing | undefined> {
  const file: LaunchFile | undefined = await fetch(browser.runtime.getURL(LAUNCH_FILE))
    .then((response) => response.json())
    .catch(() => undefined);
  if (!file) return undefined;
  const { allow, packs, ...rest } = file;
  for (const text of packs) await packCommands.installPack(text);
  await Promise.all(
    allow.map((origin) =>
      updateSite(origin, {
        on: true,
        everyMode: 'auto',
        trusts: allow.filter((other) => other !== origin),
      }),
    ),
  );
  const name = 'The command that launched this browser';
  return { ...rest, id: 'launch', name, pairedAt: Date.now(), launched: true };
}

type Navigation = WebNavigation.OnCompletedDetailsType & { error?: string };

/** Loads a URL in the tab with which the browser started, and waits for the page. */
export async function visit(url: string): Promise<number> {
  const [blank] = await browser.tabs.query({ active: true });
  const { id: tabId = -1 } = blank ?? (await browser.tabs.create({ url: 'about:blank' }));
  const { onCompleted, onErrorOccurred } = browser.webNavigation;
  const loaded = Promise.withResolvers<Navigation>();
  function hear(event: Navigation): void {
    // A page that redirects by script aborts its own load, and the next one completes.
    const aborted = /ABORTED|2152398850/.test(event.error ?? '');
    if (event.tabId === tabId && event.frameId === 0 && event.url !== 'about:blank' && !aborted) {
      loaded.resolve(event);
    }
  }
  onCompleted.addListener(hear);
  onErrorOccurred.addListener(hear);
  // A page whose last picture never arrives is usable all the same.
  const patience = setTimeout(loaded.resolve, LOAD_MILLISECONDS, {});
  try {
    await browser.tabs.update(tabId, { url, active: true });
    const { error } = await loaded.promise;
    if (error)
      throw new Refusal('UNAVAILABLE', `${url} did not load (${error}). Is its server up?`);
    return tabId;
  } finally {
    clearTimeout(patience);
    onCompleted.removeListener(hear);
    onErrorOccurred.removeListener(hear);
  }
}
