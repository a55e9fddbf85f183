import { typeOver } from '../rich/type-over';
import { replaceChildren } from '../typing';
import { type Adapter, expando, type RichModel } from './adapter';

type TinyMCE = {
  getBody(): HTMLElement;
  focus(): void;
  insertContent(html: string): void;
  mode: { isReadOnly(): boolean };
  dom: { createFragment(html: string): DocumentFragment; encode(text: string): string };
  selection: { setRng(range: Range): void };
  undoManager: { transact(change: () => void): void };
};

/**
 * Nothing leads from TinyMCE's DOM to its editor, but even when bundled it registers itself on the
 * window, for its plugins. Its document is usually a frame inside that window.
 */
function tinymceOf(host: HTMLElement): TinyMCE | undefined {
  // In the frame, the name stands for the body, whose id it is.
  const windows = [window, frameElement?.ownerDocument.defaultView ?? null];
  return windows
    .flatMap((owner) => expando<{ get?(): TinyMCE[] }>(owner, 'tinymce')?.get?.() ?? [])
    .find((editor) => editor.getBody() === host);
}

/** What TinyMCE writes into the content only to show where the caret is. */
const caretMarks = / data-mce-selected="[\w-]+"|\ufeff/g;

/** The DOM is TinyMCE's model, and its history is a list of snapshots of it. */
export const tinymce: Adapter<RichModel> = (host) => {
  const editor = tinymceOf(host);
  if (!editor) return undefined;
  const asOneStep = (change: () => void): void => {
    editor.focus();
    editor.undoManager.transact(change);
  };
  return {
    isReadOnly: () => editor.mode.isReadOnly(),
    edit: (edits) =>
      asOneStep(() => {
        for (const { range, text } of edits) typeOver(host, range, text);
      }),
    paste: ({ range }, { html }) =>
      asOneStep(() => {
        if (range.startContainer === host) {
          const span = { from: range.startOffset, to: range.endOffset };
          replaceChildren(host, span, editor.dom.createFragment(html));
        } else {
          editor.selection.setRng(range);
          editor.insertContent(html);
        }
      }),
    blocks: () =>
      Array.from(host.childNodes, (node) =>
        node instanceof Element ? node.outerHTML : editor.dom.encode(node.textContent ?? ''),
      ).map((html) => html.replace(caretMarks, '')),
    splice: (span, blocks) =>
      asOneStep(() => replaceChildren(host, span, editor.dom.createFragment(blocks.join('')))),
  };
};
