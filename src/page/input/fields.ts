import { BY_HAND } from './modifiers';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const TYPED_INTO = /^(text|search|url|tel|email|password|number)$/;

export function isTextField(element: Element): element is TextField {
  if (element instanceof HTMLInputElement) return TYPED_INTO.test(element.type);
  return element instanceof HTMLTextAreaElement;
}

export function isEditable(element: Element): boolean {
  if (isTextField(element)) return !element.readOnly;
  return element instanceof HTMLElement && element.isContentEditable;
}

export function isInput(element: Element, types: RegExp): element is HTMLInputElement {
  return element instanceof HTMLInputElement && types.test(element.type);
}

/** Tells the page that the person has changed a field and is done with it. */
export function announceValue(field: Element, input: InputEventInit = {}): void {
  field.dispatchEvent(new InputEvent('input', { ...BY_HAND, cancelable: false, ...input }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
