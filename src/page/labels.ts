import { oncePerPass } from './one-pass';

const labelledTags = new Set(['input', 'select', 'textarea', 'button', 'meter', 'progress']);

/** `element.labels` searches the whole document for each field, so a long form would be quadratic. */
const indexOf = oncePerPass((root: Document | ShadowRoot) =>
  Map.groupBy(root.querySelectorAll<HTMLLabelElement>('label[for]'), (label) => label.htmlFor),
);

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids || !element.isConnected) return [];
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

const fields = 'input:not([type=hidden]), select, textarea';

/** A label's field. Many pages only put the label before it, and tie the two together by nothing. */
export function fieldOf(label: HTMLLabelElement): Element | null {
  if (label.control) return label.control;
  const next = label.nextElementSibling;
  if (!next || next.matches(fields))
    return next?.matches(':not([type=checkbox], [type=radio])') ? next : null;
  const inside = next.childElementCount < 5 ? next.querySelectorAll(fields) : [];
  return inside.length === 1 && !inside[0]?.closest('label') ? (inside[0] ?? null) : null;
}

function labelBefore(field: Element): Element[] {
  const label = field.previousElementSibling ?? field.parentElement?.previousElementSibling;
  return label instanceof HTMLLabelElement && fieldOf(label) === field ? [label] : [];
}

/** The elements whose text names this one. */
export const labelsOf = oncePerPass((element: Element): Element[] => {
  const referenced = referencedBy(element, 'aria-labelledby');
  if (referenced.length > 0 || !labelledTags.has(element.localName)) return referenced;
  const pointing = element.id
    ? (indexOf(element.getRootNode() as Document | ShadowRoot).get(element.id) ?? [])
    : [];
  const around = element.closest<HTMLLabelElement>('label:not([for])');
  const outer = around?.parentElement?.closest<HTMLLabelElement>('label:not([for])');
  const tied = [...pointing, outer, around].filter((label) => label?.control === element);
  return tied.length > 0 ? (tied as Element[]) : labelBefore(element);
});
