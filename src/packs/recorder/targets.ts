import { ancestorsOf } from '../../page/composed-tree';
import { isInput } from '../../page/input/fields';
import { captionedRoles, isField, roleOf } from '../../page/roles';
import { editorAround } from '../editor/hosts';

function hasPointer(element: Element | null): boolean {
  return !!element && getComputedStyle(element).cursor === 'pointer';
}

/** The control that an event on this element is meant for, if there is one. */
export function controlAt(element: Element): Element | undefined {
  const editor = editorAround(element);
  if (editor) return editor;
  const chain = [...new Set([element, ...ancestorsOf(element)])];
  for (const each of chain) {
    if (each instanceof HTMLLabelElement && each.control) return each.control;
    if (each instanceof HTMLOptionElement) continue;
    const role = roleOf(each);
    if (isField(each) || captionedRoles.has(role) || role === 'combobox') return each;
  }
  return chain.find(
    (each) => each.hasAttribute('onclick') || (hasPointer(each) && !hasPointer(each.parentElement)),
  );
}

/** Whether what counts is the value that it is left with, and not the clicks that set it. */
export function takesValue(control: Element): boolean {
  if (isInput(control, /^(button|submit|reset|image|radio)$/)) return false;
  return roleOf(control) === 'editor' || (isField(control) && !control.hasAttribute('readonly'));
}

export function isMultiline(control: Element): boolean {
  return control instanceof HTMLTextAreaElement || roleOf(control) === 'editor';
}

export function valueIn(control: Element): string | boolean | string[] {
  if (isInput(control, /^checkbox$/)) return control.checked;
  if (control instanceof HTMLSelectElement) {
    const labels = [...control.selectedOptions].map(({ label }) => label);
    return control.multiple ? labels : (labels[0] ?? '');
  }
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks are those that are shown.
  return isField(control) ? control.value : (control as HTMLElement).innerText.trim();
}
