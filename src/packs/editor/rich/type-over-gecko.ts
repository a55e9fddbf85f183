import { requireFocus } from '../typing';

/**
 * Types the new words inside the old ones and only then deletes those, so that no element is ever
 * empty and no caret stands at the edge of a link. Returns how many commands that took.
 */
export function typeOverInGecko(host: HTMLElement, range: Range, text: string): number {
  requireFocus(host);
  const { startContainer: node, startOffset: from, endContainer, endOffset } = range;
  const selection = getSelection();
  const [firstLine = '', ...laterLines] = text.split('\n');
  let steps = 0;
  const run = (command: string, value?: string): void => {
    document.execCommand(command, false, value);
    steps++;
  };
  const remove = (start: number, endNode: Node, end: number): void => {
    selection?.setBaseAndExtent(node, start, endNode, end);
    if (!selection?.isCollapsed) run('delete');
  };

  if (
    node instanceof Text &&
    firstLine &&
    from > 0 &&
    endContainer === node &&
    endOffset < node.length
  ) {
    // In the middle of a text one command is safe, and an editor with a model follows it best.
    selection?.setBaseAndExtent(node, from, node, endOffset);
    run('insertText', firstLine);
  } else if (node instanceof Text && firstLine) {
    const first = new Intl.Segmenter().segment(node.data).containing(0)?.segment ?? '';
    const kept = from === 0 && !range.collapsed ? first.length : 0;
    const charactersAfter = node.length - endOffset;
    selection?.collapse(node, from + kept);
    run('insertText', firstLine);
    const end = endContainer === node ? node.length - charactersAfter : endOffset;
    remove(from + kept + firstLine.length, endContainer, end);
    remove(from, node, from + kept);
    selection?.collapse(node, Math.min(node.length, from + firstLine.length));
  } else {
    remove(from, endContainer, endOffset);
    if (firstLine) run('insertText', firstLine);
  }
  for (const line of laterLines) {
    run('insertParagraph');
    if (line) run('insertText', line);
  }
  return steps;
}
