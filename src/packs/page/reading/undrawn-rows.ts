import { closestOf, queryAll } from '../../../page/composed-tree';
import { tidy } from '../../../page/names';
import { declaredRowCount } from '../../../page/outline/structure';
import { nextTask } from '../../../page/settle/turns';
import { isVisible } from '../../../page/visibility';
import { scrolls } from '../../../page/visibility-clip';
import { rowElementsOf, tables } from './table-cells';
import {
  drawMilliseconds,
  nextMutation,
  scrollTo,
  sweepMilliseconds,
  viewOf,
} from './virtual-grid';

const listedRegions = 5;
/** A virtual list draws at least this many texts, and a box with more elements has drawn its all. */
const fewestTexts = 5;
const mostElements = 5000;
/** A taller stretch without text is taken for rows that are yet to be drawn. */
const tallestGap = 120;
const codeEditors = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor';

function textHoldersIn(region: Element): Element[] {
  return queryAll(':not(script, style)', region).filter((element) =>
    [...element.childNodes].some((node) => node instanceof Text && /\S/.test(node.data)),
  );
}

function textBoxesIn(region: Element): DOMRect[] {
  return textHoldersIn(region)
    .map((element) => element.getBoundingClientRect())
    .filter(({ height }) => height > 0)
    .sort((first, second) => first.top - second.top);
}

function isMostlyUndrawn(box: Element): boolean {
  if (box.clientHeight === 0 || box.scrollHeight < 3 * box.clientHeight) return false;
  if (!scrolls(getComputedStyle(box).overflowY) || box.closest(codeEditors)) return false;
  if (box.getElementsByTagName('*').length > mostElements) return false;
  const boxes = textBoxesIn(box);
  const drawn = Math.max(...boxes.map(({ bottom }) => bottom)) - (boxes[0]?.top ?? 0);
  return boxes.length >= fewestTexts && drawn < box.scrollHeight / 2;
}

/** The grids and lists that a search of the page cannot see all of. */
export function partlyDrawnIn(
  root: Element | undefined,
  refOf: (element: Element) => string,
): { ref: string; isTable: boolean }[] {
  const regions = queryAll('*', root ?? document.documentElement).flatMap((box) => {
    const count = declaredRowCount(box);
    if (count && count > rowElementsOf(box).length) return [box];
    if (!isMostlyUndrawn(box)) return [];
    const [only, other] = queryAll(tables, box);
    return [closestOf(box, tables) ?? (only && !other ? only : box)];
  });
  return [...new Set(regions)]
    .filter((region) => isVisible(region))
    .slice(0, listedRegions)
    .map((region) => ({ ref: refOf(region), isTable: region.matches(tables) }));
}

function isViewFilled(scroller: Element): boolean {
  const view = viewOf(scroller);
  let reach = view.top;
  for (const { top, bottom } of textBoxesIn(scroller)) {
    if (top <= reach + tallestGap) reach = Math.max(reach, bottom);
  }
  return reach >= view.bottom - 20;
}

/** Whole words only, so that "Part 74" does not stop at "Part 740". */
function wordsOf(text: string): string {
  return ` ${tidy(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' '))} `;
}

/**
 * Scrolls down, and round from the top, until some text is drawn. Returns the element that holds it,
 * or else why there is none.
 */
export async function seekText(
  scroller: Element,
  text: string,
  signal: AbortSignal,
): Promise<Element | string> {
  const words = wordsOf(text);
  if (!words.trim()) return 'The text to scroll to needs a letter or a digit.';
  const deadline = performance.now() + sweepMilliseconds;
  const home = scroller.scrollTop;
  let hasWrapped = false;
  while (performance.now() < deadline) {
    signal.throwIfAborted();
    const found = textHoldersIn(scroller).findLast(
      (element) => wordsOf(element.textContent).includes(words) && isVisible(element),
    );
    if (found) return found;
    const { scrollTop, clientHeight, scrollHeight } = scroller;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    if (hasWrapped ? isAtEnd || scrollTop >= home : isAtEnd && home === 0) {
      scrollTo(scroller, { top: home });
      return `No row there has the words "${text}". Give the whole words of one cell or line.`;
    }
    hasWrapped ||= isAtEnd;
    scrollTo(scroller, { top: isAtEnd ? 0 : scrollTop + clientHeight });
    await nextTask();
    const patience = performance.now() + 5 * drawMilliseconds;
    while (!isViewFilled(scroller) && performance.now() < patience) {
      if (!(await nextMutation(scroller, drawMilliseconds))) break;
    }
  }
  return `Time ran out before "${text}" came into view. The same call goes on from here.`;
}
