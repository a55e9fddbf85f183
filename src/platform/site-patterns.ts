/**
 * Chrome's match patterns can name a port. Firefox's cannot, so there a script that is registered
 * for a site also starts on the other ports of its host. The content script's URL then lists the
 * exact origins, and on any other both scripts stop before they touch the page.
 */

const STAND_DOWN = 'siterig-stand-down';

export function patternFor(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  if (import.meta.env.FIREFOX) return `${protocol}//${hostname}/*`;
  // Without a port, a pattern matches every port of the host.
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}

export function contentScriptFor(file: string, origins: string[]): string {
  return import.meta.env.FIREFOX ? `${file}?${encodeURIComponent(origins.join(' '))}` : file;
}

/** For the content script, which runs first. */
export function isOffSite(): boolean {
  if (!import.meta.env.FIREFOX) return false;
  const [, listed] = (new Error() as Error & { fileName: string }).fileName.split('?');
  const origins = listed && decodeURIComponent(listed).split(' ');
  if (!origins || origins.includes(window.origin) || origins.includes(location.origin))
    return false;
  window.addEventListener(STAND_DOWN, (event) => event.preventDefault(), { once: true });
  return true;
}

/** For the script in the page's world, which cannot see its own URL. */
export function isToldToStandDown(): boolean {
  if (!import.meta.env.FIREFOX) return false;
  return !window.dispatchEvent(new Event(STAND_DOWN, { cancelable: true }));
}
