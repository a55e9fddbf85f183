import { ancestorsOf, childrenOf, elementAt, isElement } from '../composed-tree';

/** Boxes lower than this are read whole. */
const lineHeight = 120;

function isPinned(element: Element): boolean {
  return /fixed|sticky/.test(getComputedStyle(element).position);
}

/** A slot or a box of floats has no height of its own. */
function holdsFlow(element: Element): boolean {
  const { display, overflow } = getComputedStyle(element);
  return display !== 'none' && overflow === 'visible' && !isPinned(element);
}

/** The first child that reaches below `top`; of columns side by side, the one that spans `x`. */
function childInView(parent: Element, x: number, top: number): Element | undefined {
  let beside: Element | undefined;
  for (const child of childrenOf(parent).filter(isElement)) {
    const box = child.getBoundingClientRect();
    if (box.height === 0 && holdsFlow(child)) {
      const inner = childInView(child, x, top);
      if (inner && inner.getBoundingClientRect().top < innerHeight) return inner;
    }
    if (box.bottom <= top || box.height === 0 || isPinned(child)) continue;
    if (box.top > top) return beside ?? child;
    if (box.left <= x && x <= box.right) return child;
    beside ??= child;
  }
  return beside;
}

/** The box that scrolls in an application whose page does not. */
function scrolledPane(): Element | undefined {
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return (middle ? [...ancestorsOf(middle), middle] : []).find(
    (element) => element.scrollTop > 0 && element.clientHeight > innerHeight / 2,
  );
}

/** The first element in view, in the page or in one region, unless that is scrolled to its top. */
export function firstInView(region?: Element): Element | undefined {
  const pane = region ?? (scrollY > 0 ? undefined : scrolledPane());
  if ((pane?.scrollTop ?? scrollY) === 0) return undefined;
  const { top, left, width } = pane?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth);
  const x = left + width / 2;
  let found = pane ?? document.body;
  for (let child = childInView(found, x, top); child; child = childInView(child, x, top)) {
    found = child;
    const box = child.getBoundingClientRect();
    if (box.height < lineHeight || box.top >= top || child.localName === 'p') break;
  }
  return found;
}
