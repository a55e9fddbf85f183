import { ancestorsOf } from '../../../page/composed-tree';
import { shorten, visibleText } from '../../../page/names';
import { quote } from '../../../page/outline/controls';

const LISTED_ITEMS = 20;

/** A drag may start at a handle deep inside its item. */
function around(element: Element): Element[] {
  return [element, ...ancestorsOf(element).slice(-4).reverse()];
}

/** Call before a drag. The result words the list in which the item has a new place, if one has. */
export function watchOrder(dragged: Element, target = dragged): () => string | undefined {
  // Items go by their text, since a page may draw its list afresh.
  const texts = around(dragged).map((box) => box.textContent || undefined);
  const placeIn = (list: Element): number =>
    [...list.children].findIndex((item) => texts.includes(item.textContent));
  const lists = [...around(dragged), ...around(target)];
  const before = lists.map(placeIn);
  return () => {
    const list = lists.find((each, at) => ![-1, before[at]].includes(placeIn(each)));
    if (!list) return undefined;
    // A list may share its parent with other things.
    const moved = list.children[placeIn(list)] as Element;
    const items = [...list.children].filter(
      ({ tagName, role }) => tagName === moved.tagName && role === moved.role,
    );
    const from = Math.max(
      0,
      Math.min(items.indexOf(moved) - LISTED_ITEMS / 2, items.length - LISTED_ITEMS),
    );
    const shown = items.slice(from, from + LISTED_ITEMS);
    const part = shown.length < items.length ? ` (from ${from + 1} of ${items.length})` : '';
    const names = shown.map((item) => quote(shorten(visibleText(item, 60), 40)));
    return `The order is now${part}:${names.filter(Boolean)}.`;
  };
}
