import { isInside } from '../composed-tree';
import { isVisible } from '../visibility';
import type { Span } from './walk';

/** All that a person can use now. A modal's menus are often drawn outside it, after it. */
export function spansOf(modal: Element | undefined): Span[] {
  if (!modal) return [{ root: document.documentElement }];
  const popups = [
    ...document.querySelectorAll('[role=listbox], [role=menu], [role=dialog]'),
  ].filter(
    (popup) =>
      modal.compareDocumentPosition(popup) === Node.DOCUMENT_POSITION_FOLLOWING &&
      !isInside(popup, modal) &&
      isFloating(popup) &&
      isVisible(popup),
  );
  return [modal, ...popups].map((root) => ({ root }));
}

function isFloating(element: Element | null): boolean {
  if (!element) return false;
  return (
    /absolute|fixed/.test(getComputedStyle(element).position) || isFloating(element.parentElement)
  );
}
