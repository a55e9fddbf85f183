import { moveFocus } from '../../../page/input/focus';
import { BY_HAND } from '../../../page/input/modifiers';
import { nextTask } from '../../../page/settle/turns';
import type { Blocks, Markup } from '../editor';
import type { Edit } from '../text/spans';
import {
  announceInput,
  dispatchPaste,
  replaceChildren,
  requireFocus,
  undoAsOneStep,
} from '../typing';
import { mapText } from './map-text';
import type { TextMap } from './text-map';
import { selectRange, typeOver } from './type-over';

/** An editor with a model of its own cancels this event and makes the edit itself. */
function editorTakesText(host: HTMLElement, text: string): boolean {
  const inputType = text ? 'insertText' : 'deleteContentBackward';
  const event = new InputEvent('beforeinput', { ...BY_HAND, inputType, data: text || null });
  return !host.dispatchEvent(event);
}

/** The browser tells of a new selection only later, and an editor must know of it before any typing. */
export function announceSelection(range: Range): void {
  selectRange(range);
  document.dispatchEvent(new Event('selectionchange'));
}

/**
 * Puts the caret in a new paragraph if the edit falls between top-level blocks. The browser's own
 * commands would stay inside a quote or a list, and join what they insert to the block that follows.
 */
function openTopBlock(host: HTMLElement, map: TextMap, edit: Edit): boolean {
  const range = map.blockRangeOf(edit);
  if (!map.text || !range.collapsed || range.startContainer !== host) return false;
  // Enter does as well at the end of a paragraph, and the browser's history records it.
  const endsLine = edit.from > 0 && map.text[edit.from - 1] !== '\n';
  if (endsLine && host.childNodes[range.startOffset - 1]?.nodeName === 'P') return false;
  const paragraph = document.createElement('p');
  paragraph.append(document.createElement('br'));
  range.insertNode(paragraph);
  range.setStart(paragraph, 0);
  range.collapse(true);
  announceSelection(range);
  return true;
}

/** Firefox inserts blocks beside the paragraph that was opened for them, and leaves it empty. */
function closeUnusedBlocks(host: HTMLElement, earlier: ReadonlySet<Element>): void {
  for (const block of host.querySelectorAll(':scope>p')) {
    if (!earlier.has(block) && /^(<br>)?$/.test(block.innerHTML)) block.remove();
  }
}

/** The general path: selects each passage and types or pastes over it, as a person would. */
export async function typeEdits(
  host: HTMLElement,
  map: TextMap,
  edits: readonly Edit[],
  markup?: Markup,
): Promise<void> {
  moveFocus(host);
  let current: TextMap | undefined = map;
  let steps = 0;
  for (const edit of edits.toReversed()) {
    current ??= mapText(host);
    if (!current.text.startsWith(map.text.slice(0, edit.to))) break;
    const range = current.rangeOf(edit);
    announceSelection(range);
    current = undefined;
    requireFocus(host);
    if (markup ? dispatchPaste(host, edit.text, markup.html) : editorTakesText(host, edit.text)) {
      await nextTask();
    } else if (markup) {
      const blocksBefore = new Set(host.children);
      const hasRoom = markup.blocks && openTopBlock(host, map, edit);
      const opensLine =
        markup.blocks && !hasRoom && edit.from > 0 && map.text[edit.from - 1] !== '\n';
      if (opensLine) document.execCommand('insertParagraph');
      document.execCommand('insertHTML', false, markup.html);
      if (hasRoom) closeUnusedBlocks(host, blocksBefore);
      steps += opensLine ? 2 : 1;
    } else {
      steps += typeOver(host, range, edit.text);
    }
  }
  if (steps > 0) announceInput(host);
  undoAsOneStep(host, steps, () => mapText(host).text === map.text);
}

export function domBlocks(host: HTMLElement): Blocks {
  // Parsing the HTML again would not always give the same tree.
  const copies = new Map<string, Node>();
  return {
    list: async () =>
      Array.from(host.childNodes, (node) => {
        const key = node instanceof Element ? node.outerHTML : `#${node.textContent}`;
        if (!copies.has(key)) copies.set(key, node.cloneNode(true));
        return key;
      }),
    async splice(span, blocks) {
      const restored = new DocumentFragment();
      for (const key of blocks) restored.append(copies.get(key)?.cloneNode(true) ?? '');
      replaceChildren(host, span, restored);
    },
  };
}
