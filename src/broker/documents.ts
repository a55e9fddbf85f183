import browser, { type Runtime } from 'webextension-polyfill';
import { Refusal } from '../action/status';
import { REGISTRY_PORT } from '../action/wire';
import { announce } from '../store/changes';
import { abortable } from './abortable';
import { injectRegistry, type Target } from './injection';
import { LiveDocument } from './live-document';
import { originOf } from './origin';

/** A page that is this slow to start a script is hung, or is held by a dialog. */
const CONNECT_MILLISECONDS = 10_000;

const tabs = new Map<number, Map<number, LiveDocument>>();
const arrivals = new EventTarget();

function keyOf({ tabId, frameId }: Target): string {
  return `${tabId} ${frameId}`;
}

export function documentAt({ tabId, frameId }: Target): LiveDocument | undefined {
  return tabs.get(tabId)?.get(frameId);
}

export function documentsIn(tabId: number): LiveDocument[] {
  return [...(tabs.get(tabId)?.values() ?? [])];
}

function add(document: LiveDocument): void {
  const { tabId, frameId } = document.target;
  const changed = (): void => announce({ topic: 'catalog', id: String(tabId) });
  documentAt(document.target)?.close();
  const frames = tabs.get(tabId) ?? new Map<number, LiveDocument>();
  tabs.set(tabId, frames.set(frameId, document));
  document.gone.addEventListener('abort', () => {
    frames.delete(frameId);
    if (frames.size === 0) tabs.delete(tabId);
    changed();
  });
  arrivals.dispatchEvent(new Event(keyOf(document.target)));
  changed();
}

async function accept(port: Runtime.Port): Promise<void> {
  const { tab, frameId, url, origin } = (port.sender ?? {}) as Runtime.MessageSender & {
    origin?: string;
  };
  if (port.name !== REGISTRY_PORT || tab?.id === undefined || frameId === undefined) return;
  // A sandboxed frame has no origin of its own, and counts as the site that served it.
  const site = originOf(origin) || originOf(url);
  const document = new LiveDocument(port, { tabId: tab.id, frameId }, site);
  await document.greeted.promise;
  if (!document.gone.aborted) add(document);
}

/** Must be called as the background starts, or a connection that woke it is lost. */
export function acceptDocuments(): void {
  browser.runtime.onConnect.addListener(accept);
}

/** The frame's document, injected first if need be. The site must be on for whoever asks. */
export async function connect(target: Target): Promise<LiveDocument> {
  const known = documentAt(target);
  if (known) return known;
  const deadline = AbortSignal.timeout(CONNECT_MILLISECONDS);
  const arrived = new Promise((resolve) => {
    arrivals.addEventListener(keyOf(target), resolve, { once: true, signal: deadline });
  });
  try {
    await abortable(Promise.race([arrived, injectRegistry(target).then(() => arrived)]), deadline);
  } catch (error) {
    if (deadline.aborted) {
      throw new Refusal('UNAVAILABLE', 'The page does not answer. It may be showing a dialog.');
    }
    const cause = (error as Error).message;
    throw new Refusal('FAILED_PRECONDITION', `The browser does not let Siterig in here: ${cause}`);
  }
  return documentAt(target) ?? connect(target);
}
