import { Refusal } from '../../action/status';
import { BY_HAND } from '../../page/input/modifiers';
import type { Span } from './text/spans';

/** An editing command goes wherever the focus is, and a dialog or the page may have kept it. */
export function requireFocus(host: HTMLElement): void {
  const { activeElement } = host.getRootNode() as Document | ShadowRoot;
  if (host.contains(activeElement)) return;
  throw new Refusal(
    'FAILED_PRECONDITION',
    'The editor did not take the focus. Close whatever covers it and try again.',
  );
}

/** Chromium lays the page out again for each line that is typed: 2,000 take ten seconds. */
const mostTypedLines = 40;

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function asParagraphs(host: HTMLElement, lines: readonly string[]): string {
  const tag = host.querySelector(':scope>p') ? 'p' : 'div';
  const lasting = (line: string): string => line.replace(/^ | $| (?= )/g, '&nbsp;') || '<br>';
  return lines.map((line) => `<${tag}>${lasting(escaped(line))}</${tag}>`).join('');
}

/**
 * Deprecated as it is, execCommand is the only way to an edit that enters the browser's own undo
 * history and fires a trusted input event. Returns how many steps that history gained.
 */
export function typeOverSelection(host: HTMLElement, text: string): number {
  requireFocus(host);
  const run = (command: string, value: string): boolean =>
    document.execCommand(command, false, value);
  const lines = text.split('\n');
  if (lines.length <= mostTypedLines) {
    run(text ? 'insertText' : 'delete', text);
    return 1;
  }
  if (host instanceof HTMLTextAreaElement) {
    // Firefox takes no HTML in a text area, and has no need to.
    if (!run('insertHTML', escaped(text))) run('insertText', text);
    return 1;
  }
  // The first and last lines join the text around them, which only typing does predictably.
  run('insertText', `${lines[0]}\n`);
  run('insertHTML', asParagraphs(host, lines.slice(1, -1)));
  run('insertText', `\n${lines.at(-1)}`);
  return 3;
}

export function clipboardWith(text: string, html: string): DataTransfer {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  data.setData('text/html', html);
  return data;
}

/** Says whether an editor took the paste. The browser itself does nothing with such an event. */
export function dispatchPaste(host: HTMLElement, text: string, html: string): boolean {
  const clipboardData = clipboardWith(text, html);
  const event = new ClipboardEvent('paste', { ...BY_HAND, clipboardData });
  // Firefox ignores the data given above, and makes an empty set of its own.
  for (const type of [...clipboardData.types]) {
    event.clipboardData?.setData(type, clipboardData.getData(type));
  }
  return !host.dispatchEvent(event);
}

/** As after a spelling correction, which editors with a history of their own record as one step. */
export function announceInput(host: HTMLElement): void {
  const inputType = 'insertReplacementText';
  host.dispatchEvent(new InputEvent('input', { ...BY_HAND, cancelable: false, inputType }));
}

/** For what no typing can bring about. */
export function replaceChildren(host: HTMLElement, { from, to }: Span, content: Node): void {
  const range = new Range();
  range.setStart(host, from);
  range.setEnd(host, to);
  range.deleteContents();
  range.insertNode(content);
  announceInput(host);
}

/**
 * The browser records each typed passage as a step of its own. When the person takes the last of
 * ours back, this takes the others with it, until `isBack` says that the edit is gone.
 */
export function undoAsOneStep(host: HTMLElement, steps: number, isBack: () => boolean): void {
  if (steps < 2) return;
  const finish = (): void => {
    for (let left = steps - 1; left > 0 && !isBack(); left--) document.execCommand('undo');
  };
  host.addEventListener(
    'input',
    (event) => {
      if ((event as InputEvent).inputType === 'historyUndo') setTimeout(finish);
    },
    { once: true },
  );
}
