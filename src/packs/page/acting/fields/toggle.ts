import { closestOf, queryAll } from '../../../../page/composed-tree';
import { isInput } from '../../../../page/input/fields';
import { radiosBeside } from '../../../../page/input/forms';
import { clickAt, middleOf } from '../../../../page/input/pointer';
import { cannot, checkEnabled } from '../../../../page/input/reach';
import { nameOf } from '../../../../page/names';
import type { WorkWatch } from '../../../../page/settle/watch-work';
import { destinationsOfClick } from '../destinations';
import { clickPart } from './click-part';
import { asText, type Entry, type Value } from './entry';
import { named, noSuchOption } from './options';

export const CHECKBOXES =
  'input[type=checkbox], [role=checkbox], [role=switch], [role=menuitemcheckbox], [aria-pressed]';
export const RADIOS = 'input[type=radio], [role=radio], [role=menuitemradio]';

function isOn(element: Element): boolean {
  if (element instanceof HTMLInputElement) return element.checked;
  return (element.ariaChecked ?? element.ariaPressed) === 'true';
}

function truthOf(value: Value): boolean | undefined {
  const text = asText(value).trim();
  if (/^(true|yes|on|checked)$/i.test(text)) return true;
  return /^(false|no|off|unchecked)$/i.test(text) ? false : undefined;
}

async function turn(element: Element, on: boolean, work: WorkWatch): Promise<string | undefined> {
  if (isOn(element) === on) return 'It was so already.';
  clickPart(element);
  await work.settle();
  // A row that leaves a filtered list when ticked keeps its last state, which may be the old one.
  if (!element.isConnected || isOn(element) === on) return undefined;
  throw cannot(element, 'was clicked, but the page did not let it change.');
}

export function checkboxEntry(box: Element, value: Value): Entry {
  const on = truthOf(value);
  if (on === undefined) throw cannot(box, 'takes true or false.');
  const was = isOn(box);
  return {
    before: String(was),
    after: String(on),
    clicks: box,
    enter: (work) => turn(box, on, work),
    undo: {
      state: () => String(isOn(box)),
      restore() {
        if (isOn(box) !== was) clickAt(middleOf(box));
      },
    },
  };
}

function groupOf(element: Element): Element[] {
  if (isInput(element, /^radio$/)) return radiosBeside(element);
  const group = closestOf(element, '[role=radiogroup], [role=group], [role=menu], fieldset');
  return group ? queryAll(RADIOS, group) : [element];
}

/** `element` is one radio button, or their group. A label may name any button of the group. */
export function radioEntry(element: Element, value: Value): Entry {
  const radios = groupOf(element);
  const options = radios.map((item) => ({
    item,
    label: nameOf(item),
    value: item.getAttribute('value') ?? undefined,
  }));
  const isOwn = element.matches(RADIOS) && /^(true|false)$/.test(asText(value));
  const wanted = isOwn ? element : named(options, asText(value))[0]?.item;
  if (!wanted) throw cannot(element, noSuchOption(options, asText(value)));
  if (isOwn && !truthOf(value))
    throw cannot(element, 'is a radio button: choose another to turn it off.');
  checkEnabled(wanted);
  const earlier = radios.find(isOn);
  const wayBack =
    earlier && Object.keys(destinationsOfClick(earlier)).length === 0 ? earlier : undefined;
  return {
    before: earlier ? nameOf(earlier) : '',
    after: nameOf(wanted),
    clicks: wanted,
    enter: (work) => turn(wanted, true, work),
    // No gesture empties a group again, so an app would not hear of it.
    undo: wayBack && {
      state: () => String(radios.findIndex(isOn)),
      restore: () => clickAt(middleOf(wayBack)),
    },
  };
}
