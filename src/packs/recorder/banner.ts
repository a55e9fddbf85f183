/** Shows in the page that it is being recorded, for as long as `signal` has not fired. */
export function showBanner(onStop: () => void, signal: AbortSignal): Element {
  const host = document.createElement('siterig-recording');
  const bar = document.createElement('div');
  const stop = document.createElement('button');
  // Through the object model, since a page's policy may forbid style sheets.
  bar.style.cssText = `all: initial; position: fixed; z-index: 2147483647; bottom: 16px; left: 16px;
    display: flex; align-items: center; gap: 12px; padding: 6px 6px 6px 14px; border-radius: 12px;
    background: #1c1917; color: #f3efe9; font: 500 13px system-ui; box-shadow: 0 0 0 2px #ff6a2b`;
  stop.style.cssText = `padding: 6px 12px; border: 0; border-radius: 8px; background: #ff6a2b;
    color: #1c1917; font: inherit; cursor: pointer`;
  bar.role = 'status';
  stop.textContent = 'Stop';
  stop.addEventListener('click', (event) => event.isTrusted && onStop());
  bar.append('Siterig is recording', stop);
  host.attachShadow({ mode: 'closed' }).append(bar);

  const show = (): void => document.documentElement.append(host);
  if (document.body) show();
  else addEventListener('DOMContentLoaded', show, { signal });
  signal.addEventListener('abort', () => host.remove());
  return host;
}
