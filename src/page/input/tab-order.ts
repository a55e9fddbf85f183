import { closestOf, isInside, queryAll } from '../composed-tree';
import { isInput } from './fields';
import { FOCUSABLE, moveFocus } from './focus';
import { radiosBeside } from './forms';

function tabIndexOf(element: Element): number {
  const { tabIndex, isContentEditable } = element as HTMLElement;
  return isContentEditable && !element.hasAttribute('tabindex') ? 0 : tabIndex;
}

function isTabStop(element: Element, from: Element): boolean {
  if (tabIndexOf(element) < 0 || element.matches(':disabled') || closestOf(element, '[inert]'))
    return false;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  if (!isInput(element, /^radio$/)) return true;
  // A group of radio buttons is one stop.
  const group = radiosBeside(element);
  if (group.some((radio) => radio === from)) return false;
  return element.checked || !group.some((radio) => radio.checked);
}

/** Moves the focus as Tab does, and wraps around where the browser would go to its own toolbar. */
export function tabFrom(from: Element, backward: boolean): void {
  const modal = closestOf(from, 'dialog:modal');
  const rank = (element: Element): number =>
    Math.max(tabIndexOf(element), 0) || Number.MAX_SAFE_INTEGER;
  const order = queryAll(FOCUSABLE)
    .filter((element) => !modal || isInside(element, modal))
    .sort((first, second) => rank(first) - rank(second));
  if (backward) order.reverse();
  const start = order.indexOf(from) + 1;
  const next = [...order.slice(start), ...order.slice(0, start)].find((element) =>
    isTabStop(element, from),
  );
  if (!next) return;
  moveFocus(next);
  if (next instanceof HTMLInputElement) next.select();
  next.scrollIntoView({ block: 'nearest', behavior: 'instant' });
}
