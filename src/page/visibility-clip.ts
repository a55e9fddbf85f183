/** In the viewport's coordinates. */
export type Box = { left: number; top: number; right: number; bottom: number };

export const nowhere: Box = { left: 0, top: 0, right: 0, bottom: 0 };

export function viewportBox(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function overlaps(box: Box, clip: Box, width: number, height: number): boolean {
  return (
    Math.min(box.right, clip.right) - Math.max(box.left, clip.left) > width &&
    Math.min(box.bottom, clip.bottom) - Math.max(box.top, clip.top) > height
  );
}

/** All that scrolling can bring into a box. Lazy layout makes its height unknown. */
function scrollableArea(element: Element, box: Box, rightToLeft: boolean): Box {
  const { scrollLeft, scrollTop, scrollWidth } = element;
  const left = rightToLeft ? box.right - scrollLeft - scrollWidth : box.left - scrollLeft;
  return { left, right: left + scrollWidth, top: box.top - scrollTop, bottom: Infinity };
}

export function pageBox(): Box {
  const root = document.scrollingElement ?? document.documentElement;
  const { direction } = getComputedStyle(document.body ?? root);
  return scrollableArea(root, viewportBox(), direction === 'rtl');
}

export function scrolls(overflow: string): boolean {
  return overflow === 'auto' || overflow === 'scroll';
}

/** Where the children of an element that does not let them overflow can be seen. */
export function clipByOverflow(element: Element, style: CSSStyleDeclaration, outer: Box): Box {
  const box = element.getBoundingClientRect();
  const { overflowX, overflowY } = style;
  const clip = { ...outer };
  if (overflowX !== 'visible') {
    clip.left = Math.max(box.left, outer.left);
    clip.right = Math.min(box.right, outer.right);
  }
  if (overflowY !== 'visible') {
    clip.top = Math.max(box.top, outer.top);
    clip.bottom = Math.min(box.bottom, outer.bottom);
  }
  if (!overlaps(clip, clip, 1, 1)) return nowhere;
  // Reversed and right-to-left layouts scroll towards negative offsets.
  if (scrolls(overflowX)) {
    const reach = element.scrollWidth - element.clientWidth;
    clip.left = box.left - reach;
    clip.right = box.right + reach;
  }
  if (scrolls(overflowY)) {
    clip.top = box.top - (element.scrollHeight - element.clientHeight);
    clip.bottom = Infinity;
  }
  return clip;
}

/** The two ways in which pages cut an element down to nothing, for screen readers alone. */
export function isCutAway(style: CSSStyleDeclaration, isOutOfFlow: boolean): boolean {
  const { clipPath } = style;
  if (clipPath !== 'none' && /^(inset\((50|100)%\)|circle\(0(px|%))/.test(clipPath)) return true;
  if (!isOutOfFlow) return false;
  const edges = style.getPropertyValue('clip').match(/-?[\d.]+/g);
  if (edges?.length !== 4) return false;
  const [top = 0, right = 0, bottom = 0, left = 0] = edges.map(Number);
  return right - left <= 1 || bottom - top <= 1;
}
