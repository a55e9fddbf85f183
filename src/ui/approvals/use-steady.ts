import { type MouseEvent, type RefObject, useEffect, useRef, useState } from 'react';

const STEADY_MILLISECONDS = 500;
const WATCH_MILLISECONDS = 100;

type Steady = {
  /** The element has been on show, in one place, for long enough to be aimed at. */
  steady: boolean;
  /** Whether a press can have been meant for the element. */
  isMeant(event: MouseEvent): boolean;
};

function placeOf(element: Element | null): string {
  const box = element?.getBoundingClientRect();
  return box && !document.hidden ? `${screenX + box.left} ${screenY + box.top} ${box.height}` : '';
}

/**
 * Guards buttons that appear or shift under the pointer against a press that was meant for what
 * was there before. No event reports that an element has moved, so its place is watched.
 */
export function useSteady(element: RefObject<Element | null>): Steady {
  const [steady, setSteady] = useState(false);
  const seen = useRef({ place: '', since: 0, everSteady: false });

  useEffect(() => {
    const timer = setInterval(() => {
      const place = placeOf(element.current);
      const now = performance.now();
      if (!place || place !== seen.current.place)
        Object.assign(seen.current, { place, since: now });
      const isSteady = now - seen.current.since >= STEADY_MILLISECONDS;
      seen.current.everSteady ||= isSteady;
      setSteady(isSteady);
    }, WATCH_MILLISECONDS);
    return () => clearInterval(timer);
  }, [element]);

  return {
    steady,
    isMeant(event) {
      // The focus follows a button that moves, so the keyboard cannot miss.
      const byKeyboard = event.detail === 0;
      if (byKeyboard) return seen.current.everSteady;
      return steady && placeOf(element.current) === seen.current.place;
    },
  };
}
