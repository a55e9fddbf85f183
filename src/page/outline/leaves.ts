import { labelOf, nameOf, shorten, textInSight } from '../names';
import { isField } from '../roles';
import { hasRoom, isFaded, type Sight } from '../visibility';
import { quote, statesOf, valueWords } from './controls';

/** Elements whose children say nothing that a person sees. */
export const leafTags = new Set(
  'input select textarea img canvas video audio iframe frame progress meter'.split(' '),
);

/** Pages draw their own look for these, over a real input that is transparent or tiny. */
const restyledTypes = /^(checkbox|radio|file|range|color|select-.*)$/;

export function isShownLeaf(sight: Sight, role: string): boolean {
  const { element, parent, style } = sight;
  if (!isField(element)) return !isFaded(sight) && hasRoom(sight);
  if (element.type === 'file') return true;
  if (parent && isFaded(parent)) return false;
  // A widget's transparent twin, which is there for the form's sake.
  const isTwin = isFaded(sight) && element.matches('[aria-hidden=true][tabindex="-1"]');
  if (isTwin && !restyledTypes.test(element.type)) return false;
  if (hasRoom(sight)) return true;
  const isRestyled = restyledTypes.test(element.type) || role === 'combobox';
  if (!isRestyled || !parent || style.visibility !== 'visible') return false;
  return hasRoom(parent) || (parent.parent !== undefined && hasRoom(parent.parent));
}

export function leafWords(element: Element, role: string, inFull: boolean): string {
  const name = nameOf(element, role);
  const value = valueWords(element, inFull);
  const placeholder = value ? '' : (element.getAttribute('placeholder') ?? '').trim();
  const hint = placeholder && placeholder !== name ? ` hint${quote(oneLine(placeholder))}` : '';
  return `${role}${quote(name)}${value}${hint}${statesOf(element)}`;
}

function oneLine(text: string): string {
  return shorten(text.replace(/\s+/g, ' '), 100);
}

/** A control drawn by the page that holds a value, such as a select made of boxes. */
export function valuedWords(sight: Sight, role: string): string {
  const { element } = sight;
  const value =
    valueWords(element) || quote(shorten(textInSight(sight, 300), 300)).replace(' ', ' = ');
  return `${role}${quote(labelOf(element))}${value}${statesOf(element)}`;
}

/** A row's buttons are often transparent until the pointer is over the row. */
export function showsOnHover(sight: Sight): boolean {
  const row = sight.element.closest('li, tr, [role=row], [role=listitem], .group');
  let above = sight.parent;
  while (above && above.element !== row) above = above.parent;
  return !!above && !isFaded(above) && sight.style.pointerEvents !== 'none' && hasRoom(sight);
}
