import { queryAll } from '../../../../page/composed-tree';
import { isInput, isTextField } from '../../../../page/input/fields';
import { cannot } from '../../../../page/input/reach';
import { COMBOBOXES, comboboxEntry } from './combobox';
import { dateGroupAround, dateSegmentsEntry } from './date-segments';
import type { Entry, Value } from './entry';
import { selectEntry } from './select';
import { sliderEntry } from './slider';
import { textEntry } from './text';
import { CHECKBOXES, checkboxEntry, RADIOS, radioEntry } from './toggle';

const SLIDERS = '[role=slider], [role=spinbutton]';
const FIELDS = `input, select, textarea, [role=radiogroup], ${COMBOBOXES}, ${CHECKBOXES}, ${RADIOS}, ${SLIDERS}`;

/** A ref may name a label, or a wrapper or custom element around the field itself. */
export function fieldAt(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return fieldAt(element.control);
  const dateGroup = dateGroupAround(element);
  if (dateGroup) return dateGroup;
  if (
    element.matches(FIELDS) &&
    (element.matches('input, select') || !element.matches('[role=combobox]'))
  )
    return element;
  const [only, other] = queryAll(FIELDS, element).filter(
    (field) => field.checkVisibility() && field.ariaHidden !== 'true',
  );
  return only && !other ? only : element;
}

export function entryFor(field: Element, value: Value, thenEnter: boolean): Entry {
  if (field instanceof HTMLSelectElement) return selectEntry(field, value);
  if (isInput(field, /^file$/)) throw cannot(field, 'takes files: use upload.');
  if (field.ariaReadOnly === 'true') throw cannot(field, 'is read-only.');
  if (dateGroupAround(field)) return dateSegmentsEntry(field, value);
  if (field.matches(CHECKBOXES)) return checkboxEntry(field, value);
  if (field.matches(`${RADIOS}, [role=radiogroup], fieldset:has(${RADIOS})`))
    return radioEntry(field, value);
  // Text that is to be sent with Enter is a query, not the label of a suggestion.
  const isQuery = isTextField(field) && (thenEnter || value === '');
  if (field.matches(COMBOBOXES) && !field.hasAttribute('list') && !isQuery)
    return comboboxEntry(field, value);
  if (isTextField(field) || isInput(field, /date|time|month|week|color|range/)) {
    if (field.readOnly) throw cannot(field, 'is read-only.');
    return textEntry(field, value, thenEnter);
  }
  if (field.matches(SLIDERS)) return sliderEntry(field, value);
  const advice = field.closest('td, [role=gridcell], [role=cell]')
    ? 'A click with double: true may open its editor'
    : 'Use click';
  throw cannot(field, `is not a field. ${advice}, or give the ref of a field.`);
}
