import { closestOf, focusedElement } from '../composed-tree';

export const FOCUSABLE =
  'a[href], button, input, select, textarea, summary, iframe, [tabindex], audio[controls], video[controls], [contenteditable]:not([contenteditable=false])';

/** Fields that keys have edited, and whose `change` event is still owed. */
const edited = new WeakSet<Element>();

export function noteEdit(field: Element): void {
  edited.add(field);
  field.addEventListener('change', () => edited.delete(field), { once: true });
}

/** Sends the `change` that leaving a field or pressing Enter in it causes. */
export function commitEdit(field: Element): void {
  if (edited.delete(field)) field.dispatchEvent(new Event('change', { bubbles: true }));
}

function announce(element: Element, types: [string, string], relatedTarget: Element | null): void {
  element.dispatchEvent(new FocusEvent(types[0], { composed: true, relatedTarget }));
  element.dispatchEvent(new FocusEvent(types[1], { composed: true, relatedTarget, bubbles: true }));
}

function focusedControl(): Element | null {
  const element = focusedElement();
  return !element || element === document.body ? null : element;
}

/**
 * Moves the focus within the page, or clears it. While the person is in the sidebar or another tab
 * the browser moves it without a word, so the events that the page relies on are sent here.
 */
export function moveFocus(next: Element | null): void {
  const previous = focusedControl();
  if (previous === next) return;
  const heard = new Set<string>();
  const done = new AbortController();
  const options = { signal: done.signal, capture: true };
  previous?.addEventListener('blur', () => heard.add('blur'), options);
  next?.addEventListener('focus', () => heard.add('focus'), options);
  if (next) (next as HTMLElement).focus({ preventScroll: true });
  else (previous as HTMLElement).blur();
  done.abort();

  const current = focusedControl();
  if (current === previous || heard.size > 0) return;
  if (previous) {
    commitEdit(previous);
    announce(previous, ['blur', 'focusout'], current);
  }
  if (current) announce(current, ['focus', 'focusin'], previous);
}

/** What pressing the mouse on an element does to the focus. */
export function focusNearest(element: Element): void {
  moveFocus(closestOf(element, FOCUSABLE) ?? null);
}
