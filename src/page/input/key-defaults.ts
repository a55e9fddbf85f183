import { closestOf, queryAll } from '../composed-tree';
import { announceValue, isInput, isTextField } from './fields';
import { moveFocus } from './focus';
import { radiosBeside, submitByEnter, submitsByEnter } from './forms';
import { editByKey, isShortcut } from './key-editing';
import type { Key } from './keys';
import { BY_HAND, modifierFlags } from './modifiers';
import { scrollerOf } from './scrolling';
import { tabFrom } from './tab-order';

const BUTTONS =
  'button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])';

/** Whether the browser turns this key into a click on the element. */
export function activates({ key }: Key, element: Element): boolean {
  if (key === 'Enter') return element.matches(`${BUTTONS}, a[href], area[href]`);
  return key === ' ' && element.matches(`${BUTTONS}, input:is([type=checkbox], [type=radio])`);
}

function closeTopLayer(element: Element): void {
  const popover = queryAll(':popover-open:not([popover=manual])').at(-1);
  const dialog = closestOf(element, 'dialog:modal') ?? queryAll('dialog:modal').at(-1);
  if (popover) (popover as HTMLElement).hidePopover();
  else if (dialog?.getAttribute('closedby') !== 'none')
    (dialog as HTMLDialogElement)?.requestClose();
}

const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

function stepNumber({ key }: Key, input: HTMLInputElement): void {
  const before = input.value;
  const direction = key === 'ArrowUp' || key === 'ArrowRight' ? 1 : -1;
  if (key === 'Home') input.value = input.min || '0';
  else if (key === 'End') input.value = input.max || '100';
  else if (input.step === 'any') input.valueAsNumber = (input.valueAsNumber || 0) + direction;
  else input.stepUp(direction);
  if (input.value !== before) announceValue(input);
}

/** Arrows in the controls that take them. Returns whether this is one. */
function stepControl(key: Key, element: Element): boolean {
  const step = ARROWS[key.key];
  const isStepped =
    (isInput(element, /^range$/) && /^(Arrow|Home|End)/.test(key.key)) ||
    (isInput(element, /^number$/) && !element.readOnly && /^Arrow(Up|Down)$/.test(key.key));
  if (isStepped) {
    stepNumber(key, element as HTMLInputElement);
  } else if (step && element instanceof HTMLSelectElement) {
    const options = [...element.options].filter(
      (option) => option.selected || !option.matches(':disabled'),
    );
    const next = options[options.findIndex((option) => option.selected) + step];
    if (!next) return true;
    element.selectedIndex = next.index;
    announceValue(element);
  } else if (step && isInput(element, /^radio$/)) {
    const radios = radiosBeside(element).filter((radio) => !radio.disabled);
    const next = radios.at((radios.indexOf(element) + step) % radios.length) ?? element;
    moveFocus(next);
    next.click();
  } else {
    return false;
  }
  return true;
}

const LINE_PIXELS = 40;

function scrollByKey({ key, modifiers }: Key, element: Element): void {
  const sideways = key === 'ArrowLeft' || key === 'ArrowRight';
  const scroller = scrollerOf(element, sideways ? 'x' : 'y');
  const page = scroller.clientHeight - LINE_PIXELS;
  const distances: Record<string, number> = {
    PageDown: page,
    PageUp: -page,
    ' ': modifiers.includes('Shift') ? -page : page,
    End: scroller.scrollHeight,
    Home: -scroller.scrollHeight,
  };
  const distance = distances[key] ?? (ARROWS[key] ?? 0) * LINE_PIXELS;
  if (distance) scroller.scrollBy({ [sideways ? 'left' : 'top']: distance, behavior: 'instant' });
}

/** What the browser would do for a real key. It does nothing for one that a script sent. */
export function applyDefault(key: Key, element: Element): void {
  if (stepControl(key, element) || editByKey(key, element)) return;
  if (activates(key, element)) {
    element.dispatchEvent(
      new PointerEvent('click', { ...BY_HAND, ...modifierFlags(key.modifiers) }),
    );
  } else if (isShortcut(key) && key.key === 'a') {
    if (isTextField(element)) element.select();
    else document.execCommand('selectAll');
  } else if (key.key === 'Enter' && submitsByEnter(element)) submitByEnter(element);
  else if (key.key === 'Tab') tabFrom(element, key.modifiers.includes('Shift'));
  else if (key.key === 'Escape') closeTopLayer(element);
  else scrollByKey(key, element);
}
