import { referencedBy } from '../labels';
import { nameOf, shorten, tidy, visibleText } from '../names';
import { refOf } from '../refs';
import { isField, roleOf } from '../roles';
import { isSecret } from '../secrets';

const longestValue = 300;
const listedOptions = 12;

/** Keeps a page's own text from passing for a ref. */
export function defuse(text: string): string {
  return text.includes('[e') ? text.replace(/\[(e\d+)\]/g, '($1)') : text;
}

export function quote(text: string): string {
  return text ? ` "${defuse(text)}"` : '';
}

function optionsOf(select: HTMLSelectElement, limit: number): string {
  const options = [...select.options].filter((option) => !option.hidden && option.label.trim());
  const labels = options.slice(0, limit).map((option) => shorten(tidy(option.label), 100));
  const more = options.length > limit ? `|…${options.length - limit} more` : '';
  return ` (${defuse(labels.join('|'))}${more})`;
}

function heldValueOf(element: Element): string {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => tidy(option.label)).join(', ');
  }
  if (element instanceof HTMLInputElement && element.files) {
    return [...element.files].map((file) => file.name).join(', ');
  }
  if (isField(element)) {
    return /^(checkbox|radio|submit|button|reset|image)$/.test(element.type) ? '' : element.value;
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return `${element.value}/${element.max}`;
  }
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? '';
}

/** `inFull` is for an element that was asked for by its ref. */
export function valueWords(element: Element, inFull = false): string {
  const value = heldValueOf(element);
  // Asked of empty fields too, so that one is known as secret before a page unmasks it.
  if (isSecret(element)) return value ? ' secret, filled' : ' secret';
  const shown = (inFull ? value : shorten(value, longestValue)).replaceAll('\n', '\\n');
  const options =
    element instanceof HTMLSelectElement
      ? optionsOf(element, inFull ? Infinity : listedOptions)
      : '';
  return `${shown && ` =${quote(shown)}`}${options}`;
}

const ariaStates = new Map<string, Record<string, string>>([
  ['aria-checked', { true: 'checked', mixed: 'mixed' }],
  ['aria-pressed', { true: 'pressed', mixed: 'mixed' }],
  ['aria-selected', { true: 'selected' }],
  ['aria-expanded', { true: 'expanded', false: 'collapsed' }],
  ['aria-current', { true: 'current', page: 'current', step: 'current', date: 'current' }],
  ['aria-disabled', { true: 'disabled' }],
  ['aria-readonly', { true: 'readonly' }],
  ['aria-required', { true: 'required' }],
  ['aria-invalid', { true: 'invalid' }],
  ['aria-sort', { ascending: 'ascending', descending: 'descending' }],
]);

function fieldStatesOf(field: HTMLInputElement): (string | false)[] {
  const hasRange = field.type === 'range' || field.type === 'number';
  return [
    field.indeterminate ? 'mixed' : field.checked && 'checked',
    field.readOnly && 'readonly',
    field.required && 'required',
    field.multiple && 'multiple',
    field.matches(':user-invalid') && 'invalid',
    hasRange && !!(field.min || field.max) && shorten(tidy(`${field.min}..${field.max}`), 30),
  ];
}

export function statesOf(element: Element, tag = element.localName): string {
  const states: (string | false | undefined)[] = [];
  for (const attribute of element.getAttributeNames()) {
    const words = ariaStates.get(attribute);
    const value = words && element.getAttribute(attribute);
    if (value && Object.hasOwn(words, value)) states.push(words[value]);
  }
  if (tag !== 'a') {
    if (isField(element, tag)) states.push(...fieldStatesOf(element as HTMLInputElement));
    if (tag === 'summary') states.push(element.matches('[open] > *') ? 'expanded' : 'collapsed');
    if (element.matches(':disabled')) states.push('disabled');
  }
  if (states.length === 0) return '';
  if (states.includes('invalid')) states.push(errorOf(element));
  return [...new Set(states)].map((state) => (state ? ` ${state}` : '')).join('');
}

function errorOf(element: Element): string {
  const [message] = referencedBy(element, 'aria-errormessage');
  const text = message ? visibleText(message, 100) : '';
  return text && `(${defuse(shorten(text, 100))})`;
}

/** An element as the outline writes it: `[e3] checkbox "Milk" checked`. */
export function controlLine(marked: Element): string {
  // A checkbox that is not drawn goes by the ref of its label.
  const element = marked instanceof HTMLLabelElement ? (marked.control ?? marked) : marked;
  const role = roleOf(element);
  const name = (role === '' && visibleText(element, 100)) || nameOf(element, role);
  const words = `${role || 'clickable'}${quote(shorten(name, 100))}`;
  return `[${refOf(marked)}] ${words}${valueWords(element)}${statesOf(element)}`;
}
