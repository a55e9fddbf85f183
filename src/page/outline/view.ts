import { ancestorsOf, childrenOf, elementAt, isElement } from '../composed-tree';

/** Boxes lower than this are read whole. */
const lineHeight = 120;

function isPinned(element: Element): boolean {
  return /fixed|sticky/.test(getComputedStyle(element).position);
}

/** The first child that reaches below `top`; of columns side by side, the one that spans `x`. */
function childInView(parent: Element, x: number, top: number): Element | undefined {
  let beside: Element | undefined;
  for (const child of childrenOf(parent).filter(isElement)) {
    const box = child.getBoundingClientRect();
    if (box.height === 0 && child.checkVisibility() === (child.childElementCount > 0)) {
      const inner = childInView(child, x, top);
      if (inner) return inner;
    }
    if (box.bottom <= top || box.height === 0 || isPinned(child)) continue;
    if (box.top > top) return beside ?? child;
    if (box.left <= x && x <= box.right) return child;
    beside ??= child;
  }
  return beside;
}

/** The first element that the person has in view, unless they are at the top of the page. */
export function firstInView(): Element | undefined {
  const x = innerWidth / 2;
  const middle = elementAt(x, innerHeight / 2);
  const pane =
    middle &&
    [...ancestorsOf(middle), middle].find(
      (element) => element.scrollTop > 0 && element.clientHeight > innerHeight / 2,
    );
  const isPage = scrollY > 0;
  let found = isPage ? document.body : pane;
  if (!found) return undefined;
  const top = isPage ? 0 : found.getBoundingClientRect().top;
  for (let child = childInView(found, x, top); child; child = childInView(child, x, top)) {
    found = child as HTMLElement;
    const box = child.getBoundingClientRect();
    if (box.height < lineHeight || box.top >= top || child.localName === 'p') break;
  }
  return found;
}
