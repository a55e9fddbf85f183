import browser from 'webextension-polyfill';

const HEARTBEAT_MILLISECONDS = 20_000;

/**
 * Both browsers stop the background after 30 s without an extension API call, even in the middle of
 * a fetch. This keeps it running until the returned function is called.
 */
export function stayAwake(): () => void {
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), HEARTBEAT_MILLISECONDS);
  return () => clearInterval(timer);
}
