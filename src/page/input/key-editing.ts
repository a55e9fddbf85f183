import { isEditable, isTextField, type TextField } from './fields';
import { noteEdit } from './focus';
import { isCharacter, type Key } from './keys';
import { BY_HAND } from './modifiers';

/** The `inputType` that announces an edit, and the command that makes it. */
type Edit = { inputType: string; command: string; data?: string };

export function isShortcut({ modifiers }: Key): boolean {
  return modifiers.includes('Control') || modifiers.includes('Meta');
}

const SHORTCUTS: Record<string, Edit> = {
  z: { inputType: 'historyUndo', command: 'undo' },
  Z: { inputType: 'historyRedo', command: 'redo' },
  y: { inputType: 'historyRedo', command: 'redo' },
  b: { inputType: 'formatBold', command: 'bold' },
  i: { inputType: 'formatItalic', command: 'italic' },
  u: { inputType: 'formatUnderline', command: 'underline' },
};

function editFor(key: Key, element: Element): Edit | undefined {
  if (key.key === 'Backspace') return { inputType: 'deleteContentBackward', command: 'delete' };
  if (key.key === 'Delete') return { inputType: 'deleteContentForward', command: 'forwardDelete' };
  if (isShortcut(key)) return SHORTCUTS[key.key];
  if (key.modifiers.includes('Alt')) return undefined;
  if (isCharacter(key.key))
    return { inputType: 'insertText', command: 'insertText', data: key.key };
  if (key.key !== 'Enter' || element instanceof HTMLInputElement) return undefined;
  const name =
    isTextField(element) || key.modifiers.includes('Shift') ? 'insertLineBreak' : 'insertParagraph';
  return { inputType: name, command: name };
}

const MOVES: Record<string, [direction: string, granularity: string]> = {
  ArrowLeft: ['backward', 'character'],
  ArrowRight: ['forward', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};

/** Where one step from `from` lands. Lines are those of the text, not those that wrapping makes. */
function offsetAfter(text: string, from: number, forward: boolean, granularity: string): number {
  const lineStart = (at: number): number => text.slice(0, at).lastIndexOf('\n') + 1;
  const lineEnd = (at: number): number => `${text}\n`.indexOf('\n', Math.min(at, text.length));
  if (granularity === 'documentboundary') return forward ? text.length : 0;
  if (granularity === 'lineboundary') return forward ? lineEnd(from) : lineStart(from);
  if (granularity === 'line') {
    if (!forward && lineStart(from) === 0) return 0;
    const start = forward ? lineEnd(from) + 1 : lineStart(lineStart(from) - 1);
    return Math.min(start + from - lineStart(from), lineEnd(start));
  }
  const segmenter = new Intl.Segmenter(undefined, {
    granularity: granularity === 'word' ? 'word' : 'grapheme',
  });
  const piece = segmenter.segment(text).containing(forward ? from : from - 1);
  return piece ? piece.index + (forward ? piece.segment.length : 0) : from;
}

function moveInField(
  field: TextField,
  extend: boolean,
  forward: boolean,
  granularity: string,
): void {
  const { selectionStart: start, selectionEnd: end } = field;
  if (start === null || end === null) return;
  const [anchor, head] = field.selectionDirection === 'backward' ? [end, start] : [start, end];
  const collapses = !extend && start !== end && granularity === 'character';
  const next = collapses
    ? forward
      ? end
      : start
    : offsetAfter(field.value, head, forward, granularity);
  const base = extend ? anchor : next;
  field.setSelectionRange(
    Math.min(base, next),
    Math.max(base, next),
    next < base ? 'backward' : 'forward',
  );
}

function moveCaret(
  element: Element,
  extend: boolean,
  direction: string,
  granularity: string,
): void {
  if (isTextField(element)) moveInField(element, extend, direction === 'forward', granularity);
  else getSelection()?.modify(extend ? 'extend' : 'move', direction, granularity);
}

/** Applies a key to the text that has the focus. Returns whether the key was one for text. */
export function editByKey(key: Key, element: Element): boolean {
  if (!isEditable(element)) return false;
  const move = MOVES[key.key];
  if (move) {
    const [direction, step] = move;
    const wide = step === 'character' ? 'word' : 'documentboundary';
    moveCaret(element, key.modifiers.includes('Shift'), direction, isShortcut(key) ? wide : step);
    return true;
  }
  const edit = editFor(key, element);
  if (!edit) return false;
  const { inputType, command, data } = edit;
  if (inputType.startsWith('delete') && isShortcut(key)) {
    moveCaret(element, true, key.key === 'Delete' ? 'forward' : 'backward', 'word');
  }
  if (element.dispatchEvent(new InputEvent('beforeinput', { ...BY_HAND, inputType, data }))) {
    // Nothing else edits as the browser does: with a trusted input event and a step in its history.
    if (document.execCommand(command, false, data) && isTextField(element)) noteEdit(element);
  }
  return true;
}
