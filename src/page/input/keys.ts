import { Refusal } from '../../action/status';
import type { Modifier } from './modifiers';

/** `keyCode` is deprecated, and still what many pages read. */
export type Key = { key: string; code: string; keyCode: number; modifiers: Modifier[] };

const NAMED: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

/** The keys of a US keyboard that are neither letters nor digits: plain and shifted, code, keyCode. */
const PUNCTUATION: [string, string, number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

const ALIASES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  space: ' ',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};

export function isCharacter(text: string): boolean {
  return [...text].length === 1;
}

export function keyFor(key: string, modifiers: Modifier[] = []): Key {
  const upper = key.toUpperCase();
  if (/^[a-z\d]$/i.test(key)) {
    const code = `${/\d/.test(key) ? 'Digit' : 'Key'}${upper}`;
    return { key, code, keyCode: upper.charCodeAt(0), modifiers };
  }
  if (!isCharacter(key)) return { key, code: key, keyCode: NAMED[key] ?? 0, modifiers };
  const [, code = '', keyCode = 0] = PUNCTUATION.find(([pair]) => pair.includes(key)) ?? [];
  return { key, code, keyCode, modifiers };
}

function canonical(name: string): string {
  if (isCharacter(name)) return name;
  const lower = name.toLowerCase();
  const known = Object.hasOwn(ALIASES, lower)
    ? ALIASES[lower]
    : Object.keys(NAMED).find((key) => key.toLowerCase() === lower);
  if (known) return known;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `"${name}" is not a key. Give one character or a name such as Enter, Tab, Escape, ArrowDown or Control+a. To enter text, use fill.`,
  );
}

function isModifier(name: string): name is Modifier {
  return /^(Alt|Control|Meta|Shift)$/.test(name);
}

/** Reads "Enter", "a" or "Control+Shift+z". */
export function parseKey(chord: string): Key {
  const names = chord.split(/\+(?!$)/).map(canonical);
  const name = names.pop() as string;
  if (!names.every(isModifier)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `In "${chord}", only Alt, Control, Meta and Shift can be held.`,
    );
  }
  if (!/^[a-z]$/i.test(name) || names.length === 0) return keyFor(name, names);
  // "Control+A" names the key, not the capital.
  return keyFor(names.includes('Shift') ? name.toUpperCase() : name.toLowerCase(), names);
}
