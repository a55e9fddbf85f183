import { focusedElement } from '../composed-tree';
import { applyDefault } from './key-defaults';
import { isCharacter, type Key, keyFor } from './keys';
import { BY_HAND, modifierFlags } from './modifiers';

export function keyTarget(): Element {
  return focusedElement() ?? document.body ?? document.documentElement;
}

function send(type: string, { key, code, keyCode, modifiers }: Key, charCode = 0): boolean {
  const legacy = { charCode, keyCode: charCode || keyCode, which: charCode || keyCode };
  const init = { ...BY_HAND, ...modifierFlags(modifiers), ...legacy, key, code, view: window };
  return keyTarget().dispatchEvent(new KeyboardEvent(type, init));
}

function characterCodeOf({ key, modifiers }: Key): number | undefined {
  if (modifiers.some((modifier) => modifier !== 'Shift')) return undefined;
  if (key === 'Enter') return 13;
  return isCharacter(key) ? key.codePointAt(0) : undefined;
}

/** Presses a key on whatever has the focus, with the effect that the browser gives a real one. */
export function pressKey(key: Key, effect = applyDefault): void {
  const held = key.modifiers.map((name, index) => keyFor(name, key.modifiers.slice(0, index + 1)));
  for (const modifier of held) send('keydown', modifier);
  const charCode = characterCodeOf(key);
  const target = keyTarget();
  const uncancelled = send('keydown', key) && (!charCode || send('keypress', key, charCode));
  // If a handler moved the focus, Enter must not activate a control that nobody approved.
  if (uncancelled && keyTarget() === target) effect(key, target);
  send('keyup', key);
  for (const modifier of held.reverse()) {
    send('keyup', { ...modifier, modifiers: modifier.modifiers.slice(0, -1) });
  }
}

export function typeText(text: string): void {
  for (const character of text) pressKey(keyFor(character));
}

export function sendKeyUp(key: Key): void {
  send('keyup', key);
}
