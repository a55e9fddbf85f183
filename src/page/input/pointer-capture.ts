import { hook } from '../hook';

/** No real pointer has this id, so the hook below never stands between a page and the person. */
export const POINTER_ID = 7311;

/** Sent from the element that takes the capture; `lostpointercapture` gives it up. */
export const CAPTURED = 'siterig:captured';

/**
 * Runs in the page's world. A browser captures real pointers only, and throws for any other, which
 * would stop most sliders and drawing surfaces at their first event.
 */
export function hookPointerCapture(): void {
  let captor: Element | undefined;
  const everywhere = { bubbles: true, composed: true, pointerId: POINTER_ID };
  hook(Element.prototype, 'setPointerCapture', (proceed, [id], element) => {
    if (id !== POINTER_ID) return proceed();
    captor = element;
    element.dispatchEvent(new Event(CAPTURED, everywhere));
  });
  hook(Element.prototype, 'hasPointerCapture', (proceed, [id], element) =>
    id === POINTER_ID ? captor === element : proceed(),
  );
  hook(Element.prototype, 'releasePointerCapture', (proceed, [id], element) => {
    if (id !== POINTER_ID) return proceed();
    if (captor !== element) return;
    queueMicrotask(() => element.dispatchEvent(new PointerEvent('lostpointercapture', everywhere)));
  });
  const release = (event: PointerEvent): void => {
    if (event.pointerId === POINTER_ID) captor = undefined;
  };
  addEventListener('lostpointercapture', release, true);
}
