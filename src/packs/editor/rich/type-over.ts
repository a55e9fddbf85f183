import { hasGeckoEditing } from '../../../platform/editing-commands';
import { typeOverSelection } from '../typing';
import { typeOverInGecko } from './type-over-gecko';

const noBreakSpace = '\u00a0';

export function selectRange({ startContainer, startOffset, endContainer, endOffset }: Range): void {
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
}

/** The character beside an edit that can be typed again along with it, if possible not a space. */
function neighbourOf({ data }: Text, from: number, to: number): { left: string; right: string } {
  const characters = new Intl.Segmenter().segment(data);
  const left = characters.containing(from - 1)?.segment ?? '';
  const right = characters.containing(to)?.segment ?? '';
  return left.trim() || (left && !right.trim()) ? { left, right: '' } : { left: '', right };
}

/** Spells with a no-break space each space that would otherwise collapse. */
function withLastingSpaces(node: Text, from: number, to: number, text: string): string {
  if (getComputedStyle(node.parentElement as Element).whiteSpaceCollapse !== 'collapse')
    return text;
  const { data } = node;
  // At the edge of the node, a space that was there already is known to show.
  const before = data[from - 1] ?? (data[from] === ' ' ? '' : ' ');
  const after = data[to] ?? (data[to - 1] === ' ' ? '' : ' ');
  return text.replace(/ /g, (space, index: number) => {
    const collapses = /[ \t\n]/.test((index === 0 ? before : '') + (text[index + 1] ?? after));
    return collapses ? noBreakSpace : space;
  });
}

/**
 * Chromium swaps text in place only when both the old and the new are there and the new has no
 * space. Otherwise it deletes and inserts, which drops the link or the emphasis it was in. So
 * spaces are typed as no-break spaces, and put right afterwards.
 */
function typeInNode(
  host: HTMLElement,
  node: Text,
  start: number,
  end: number,
  words: string,
): void {
  const needsNeighbour = start === end || words === '';
  const { left, right } = needsNeighbour ? neighbourOf(node, start, end) : { left: '', right: '' };
  const [from, to] = [start - left.length, end + right.length];
  const wanted = withLastingSpaces(node, from, to, left + words + right);
  const typed = wanted.replaceAll(' ', noBreakSpace);
  getSelection()?.setBaseAndExtent(node, from, node, to);
  typeOverSelection(host, typed);
  if (typed !== wanted && node.data.slice(from, from + typed.length) === typed) {
    node.replaceData(from, typed.length, wanted);
  }
}

/** Types over a range of editable content. Returns how many steps the browser's history gained. */
export function typeOver(host: HTMLElement, range: Range, text: string): number {
  if (hasGeckoEditing()) return typeOverInGecko(host, range, text);
  const { startContainer: node, startOffset: from, endContainer, endOffset } = range;
  if (!(node instanceof Text)) {
    selectRange(range);
    return typeOverSelection(host, text);
  }
  const [firstLine = ''] = text.split('\n', 1);
  const laterLines = text.slice(firstLine.length);
  const to = endContainer === node ? endOffset : node.length;
  const hasRest = laterLines !== '' || endContainer !== node;
  const isSwapped = firstLine !== '' || !hasRest;
  const charactersAfter = node.length - to;
  if (isSwapped) typeInNode(host, node, from, to, firstLine);
  if (!hasRest) return 1;
  const restStart = isSwapped ? node.length - charactersAfter : from;
  const restEnd = endContainer === node ? node.length - charactersAfter : endOffset;
  getSelection()?.setBaseAndExtent(node, restStart, endContainer, restEnd);
  return typeOverSelection(host, laterLines) + Number(isSwapped);
}
