import { announceValue, isTextField, type TextField } from '../../../../page/input/fields';
import { commitEdit, moveFocus, noteEdit } from '../../../../page/input/focus';
import { keyTarget, pressKey, sendKeyUp, typeText } from '../../../../page/input/keyboard';
import { keyFor } from '../../../../page/input/keys';
import { BY_HAND } from '../../../../page/input/modifiers';
import { cannot } from '../../../../page/input/reach';
import { isSecret } from '../../../../page/secrets';
import { nextTask } from '../../../../page/settle/turns';
import { inFormatOf, parseIsoDate } from './dates';
import { asText, type Entry, type Value } from './entry';

const FORMATS: Record<string, string> = {
  number: 'a number',
  range: 'a number within its range and steps',
  date: 'a date such as 2027-01-31',
  time: 'a time such as 14:30',
  'datetime-local': 'a date and time such as 2027-01-31T14:30',
  month: 'a month such as 2027-01',
  week: 'a week such as 2027-W05',
  color: 'a colour such as #ff8800',
};

function isValidated(field: TextField): boolean {
  return !field.form?.matches('[novalidate]');
}

function rejection(field: TextField, message: string): Error {
  return cannot(field, `rejects that value${isSecret(field) ? '.' : `: ${message}`}`);
}

/** Tries the text on a copy of the field, so that the browser judges it and the page hears nothing. */
function acceptedForm(field: TextField, text: string): string {
  if (
    field.maxLength >= 0 &&
    isTextField(field) &&
    field.type !== 'number' &&
    text.length > field.maxLength
  ) {
    throw cannot(
      field,
      `takes at most ${field.maxLength} characters; the value has ${text.length}.`,
    );
  }
  if (field instanceof HTMLInputElement && /[\r\n]/.test(text))
    throw cannot(field, 'takes a single line.');
  const copy = document.createElement(field.localName as 'input');
  for (const name of ['type', 'min', 'max', 'step', 'multiple', 'value']) {
    if (field.hasAttribute(name)) copy.setAttribute(name, field.getAttribute(name) ?? '');
  }
  copy.value = text;
  const isLost =
    field.type === 'range'
      ? !text.trim() || Number(text) !== copy.valueAsNumber
      : field.type === 'color'
        ? copy.value !== text.toLowerCase()
        : text.trim() !== '' && copy.value === '';
  if (isLost) {
    const { min, max } = copy;
    throw cannot(
      field,
      `takes ${FORMATS[field.type]}${min && max ? `, from ${min} to ${max}` : ''}.`,
    );
  }
  if (isValidated(field) && !copy.validity.valid) throw rejection(field, copy.validationMessage);
  return copy.value;
}

/** A mask adds or drops punctuation, capitals or a fixed prefix, and the value is still the same. */
function holds(field: TextField, text: string): boolean {
  if (field.value === text) return true;
  const asNumber = (written: string): number =>
    Number(written.replace(/[^\d.-]/g, '') || Number.NaN);
  if (/^-?\d*\.\d+$|^-\d+$/.test(text))
    return asNumber(field.value.replace(/,(\d{1,2})\D*$/, '.$1')) === Number(text);
  const bare = (written: string): string =>
    written.replace(/[\p{P}\p{Z}\p{Sm}\p{Sc}]/gu, '').toLowerCase();
  const shown = bare(field.value.replace(/^\+\d+ ?(?=\()/, ''));
  return (
    shown === bare(text) ||
    bare(field.value) === bare(text) ||
    (/^\d+$/.test(text) && asNumber(field.value) === Number(text))
  );
}

/** Replaces the text at once, as pasting over a selection does. */
export function replaceText(field: TextField, text: string): void {
  const input = text
    ? { inputType: 'insertText', data: text }
    : { inputType: 'deleteContentBackward' };
  if (isTextField(field)) {
    field.select();
    if (!field.dispatchEvent(new InputEvent('beforeinput', { ...BY_HAND, ...input }))) return;
  }
  // This world does not see the setter by which React tracks the value, so React takes it as typed.
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { ...BY_HAND, cancelable: false, ...input }));
  noteEdit(field);
}

/** Some masks take nothing but single keys. */
const LONGEST_TYPED = 64;

async function typeByKeys(field: TextField, text: string): Promise<void> {
  field.select();
  pressKey(keyFor('Backspace'));
  for (const character of text) {
    await nextTask();
    if (keyTarget() !== field) return;
    typeText(character);
  }
  await nextTask();
}

/** With `thenEnter`, the field's `change` is left for that key to cause. */
export function textEntry(field: TextField, value: Value, thenEnter: boolean): Entry {
  const text = acceptedForm(field, inFormatOf(field.placeholder, asText(value)));
  const before = field.value;
  const restore = (): void => {
    field.value = before;
    announceValue(field, { inputType: 'historyUndo' });
  };
  return {
    before,
    after: text,
    async enter(work) {
      moveFocus(field);
      replaceText(field, text);
      await nextTask();
      if (
        !holds(field, text) &&
        isTextField(field) &&
        text.length <= LONGEST_TYPED &&
        keyTarget() === field
      ) {
        await typeByKeys(field, text);
      }
      const shown = isSecret(field) ? 'something else' : JSON.stringify(field.value);
      const isKept = holds(field, text);
      if (!isKept || (isValidated(field) && field.validity.patternMismatch)) {
        const cause = isKept
          ? `it must match ${field.title || field.getAttribute('pattern')}`
          : `the page turned it into ${shown}`;
        restore();
        throw rejection(field, `${cause}. The old value is back.`);
      }
      // Older pages filter and search on keyup.
      if (isTextField(field)) sendKeyUp(keyFor('Unidentified'));
      if (!thenEnter) commitEdit(field);
      // A date picker takes typed text only once it is left.
      if (!thenEnter && isTextField(field) && parseIsoDate(asText(value))) {
        await work.settle();
        moveFocus(null);
      }
      return field.value === text || isSecret(field)
        ? undefined
        : `It shows ${JSON.stringify(field.value)}.`;
    },
    undo: { state: () => field.value, restore },
  };
}
