/** `element.labels` searches the whole document for each field, so a long form would be quadratic. */
let indexes: Map<Node, Map<string, HTMLLabelElement[]>> | undefined;

function indexOf(root: Document | ShadowRoot): Map<string, HTMLLabelElement[]> {
  if (!indexes) {
    indexes = new Map();
    queueMicrotask(() => {
      indexes = undefined;
    });
  }
  const index =
    indexes.get(root) ??
    Map.groupBy(root.querySelectorAll<HTMLLabelElement>('label[for]'), (label) => label.htmlFor);
  indexes.set(root, index);
  return index;
}

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids || !element.isConnected) return [];
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** The elements whose text names this one. */
export function labelsOf(element: Element): Element[] {
  const referenced = referencedBy(element, 'aria-labelledby');
  if (referenced.length > 0 || !element.matches('input, select, textarea, button, meter, progress'))
    return referenced;
  const pointing = element.id
    ? (indexOf(element.getRootNode() as Document | ShadowRoot).get(element.id) ?? [])
    : [];
  const around = element.closest<HTMLLabelElement>('label:not([for])');
  return [...pointing, ...(around ? [around] : [])].filter((label) => label.control === element);
}
