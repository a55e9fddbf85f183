import type { Browser, Runtime } from 'webextension-polyfill';

/** Both browsers give a content script `chrome`, which spares every page the polyfill's 9 kB. */
export function connectToBackground(name: string): Runtime.Port {
  return (globalThis as unknown as { chrome: Browser }).chrome.runtime.connect({ name });
}
