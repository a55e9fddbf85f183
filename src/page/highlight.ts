const SHOWN_MILLISECONDS = 1000;

let shown: HTMLElement | undefined;

/** Shows the person which element is being touched. The ring takes no room and no pointer. */
export function highlight(element: Element): void {
  shown?.remove();
  if (document.hidden) return;
  const { left, top, width, height } = element.getBoundingClientRect();
  const host = document.createElement('siterig-highlight');
  host.style.setProperty('display', 'contents', 'important');
  // In a closed shadow root the page's styles miss it; as a popover it lies above modal dialogs.
  const ring = host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('div'));
  ring.popover = 'manual';
  Object.assign(ring.style, {
    inset: `${top}px auto auto ${left}px`,
    width: `${width}px`,
    height: `${height}px`,
    margin: '0',
    padding: '0',
    border: 'none',
    borderRadius: '4px',
    background: 'none',
    boxShadow: '0 0 0 2px white, 0 0 0 5px #4f46e5',
    pointerEvents: 'none',
  });
  document.documentElement.append(host);
  ring.showPopover();
  shown = host;
  // A fade would have the page painted sixty times more, while the next act is waiting.
  setTimeout(() => host.remove(), SHOWN_MILLISECONDS);
}
