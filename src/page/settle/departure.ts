/** What an act has set off that only the background can follow. */
export type Departure = 'navigation' | 'download';

export type DepartureWatch = {
  departure(): Departure | undefined;
  /** A move within the document has begun that the page has not heard of yet. */
  isRouting(): boolean;
};

export function watchDeparture(signal: AbortSignal, onChange: () => void): DepartureWatch {
  let leaving: NavigateEvent | undefined;
  let routing = false;
  const listen = (target: EventTarget, type: string, update: (event: Event) => void): void => {
    target.addEventListener(type, update, { signal });
    target.addEventListener(type, onChange, { signal });
  };

  listen(window.navigation, 'navigate', (event) => {
    const move = event as NavigateEvent;
    routing = move.hashChange;
    const loads = /^(https?|blob):/.test(move.destination.url) && !move.destination.sameDocument;
    if (loads || move.downloadRequest !== null) leaving = move;
  });
  // A router that intercepts a navigation turns it into a move within the document.
  listen(window.navigation, 'currententrychange', () => {
    leaving = undefined;
  });
  listen(window, 'hashchange', () => {
    routing = false;
  });

  return {
    departure() {
      if (!leaving || leaving.defaultPrevented) return undefined;
      return leaving.downloadRequest === null ? 'navigation' : 'download';
    },
    isRouting: () => routing,
  };
}
