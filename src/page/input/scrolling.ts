import { ancestry } from './pointer';

export type Axis = 'x' | 'y';

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

export function scrollRange(element: Element, axis: Axis): number {
  return axis === 'y'
    ? element.scrollHeight - element.clientHeight
    : element.scrollWidth - element.clientWidth;
}

export function canScroll(element: Element, axis: Axis): boolean {
  if (scrollRange(element, axis) < 2) return false;
  if (element === pageScroller()) return true;
  return /auto|scroll/.test(getComputedStyle(element).getPropertyValue(`overflow-${axis}`));
}

/** What a wheel over this element would scroll. */
export function scrollerOf(element: Element, axis: Axis): Element {
  return ancestry(element).find((each) => canScroll(each, axis)) ?? pageScroller();
}
