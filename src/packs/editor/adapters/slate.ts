import { fibersOf } from '../../../page/react-fiber';
import { clipboardWith } from '../typing';
import type { Adapter, RichModel } from './adapter';

type SlateNode = { text?: string; children?: SlateNode[] };

type Point = { path: number[]; offset: number };

type Slate = {
  children: SlateNode[];
  selection: unknown;
  history?: { undos: { operations: unknown[]; selectionBefore: unknown }[] };
  apply(operation: object): void;
  withoutNormalizing(change: () => void): void;
  select(target: Point | { anchor: Point; focus: Point }): void;
  start(path: number[]): Point;
  end(path: number[]): Point;
  delete(options: { hanging: true }): void;
  insertText(text: string): void;
  insertBreak(): void;
  insertData(data: DataTransfer): void;
};

/** Slate renders through React, whose tree holds the editor as a prop of an ancestor. */
function slateOf(host: HTMLElement): Slate | undefined {
  const editors = fibersOf(host).map((fiber) => fiber.memoizedProps?.editor as Slate | undefined);
  // Early releases keep their transforms in a module, out of reach.
  return editors.find((editor) => typeof editor?.select === 'function');
}

function pathOf(element: Element): number[] {
  const parent = element.parentElement?.closest('[data-slate-node]');
  if (!parent || element.matches('[data-slate-editor]')) return [];
  const siblings = [...parent.querySelectorAll('[data-slate-node]')].filter(
    (node) => node.parentElement?.closest('[data-slate-node]') === parent,
  );
  return [...pathOf(parent), siblings.indexOf(element)];
}

function pointAt(node: Node, offset: number): Point {
  const text = (node instanceof Element ? node : node.parentElement)?.closest('[data-slate-node]');
  const before = new Range();
  before.setStart(text ?? node, 0);
  before.setEnd(node, offset);
  const strings = before.cloneContents();
  for (const filler of strings.querySelectorAll('[data-slate-placeholder]')) filler.remove();
  return {
    path: text ? pathOf(text) : [],
    offset: strings.textContent.replaceAll('\ufeff', '').length,
  };
}

function endsOf(range: Range): { anchor: Point; focus: Point } {
  return {
    anchor: pointAt(range.startContainer, range.startOffset),
    focus: pointAt(range.endContainer, range.endOffset),
  };
}

export const slate: Adapter<RichModel> = (host) => {
  const editor = slateOf(host);
  if (!editor) return undefined;
  /** Slate's history would add these operations to its last step, so it is given a new one. */
  const asOneStep = (change: () => void): void => {
    const step = { operations: [], selectionBefore: editor.selection };
    const undos = editor.history?.undos ?? [];
    undos.push(step);
    try {
      change();
    } finally {
      if (step.operations.length === 0) undos.splice(undos.indexOf(step), 1);
    }
  };
  const replace = (range: Range, text: string): void => {
    const { anchor, focus } = endsOf(range);
    const [first = '', ...others] = text.split('\n');
    // Inserted before anything is removed, the text takes the formatting of what it replaces.
    if (first) editor.apply({ type: 'insert_text', ...anchor, text: first });
    const after = ({ path, offset }: Point): Point => ({
      path,
      offset: offset + (String(path) === String(anchor.path) ? first.length : 0),
    });
    editor.select({ anchor: after(anchor), focus: after(focus) });
    if (!range.collapsed) editor.delete({ hanging: true });
    for (const words of others) {
      editor.insertBreak();
      if (words) editor.insertText(words);
    }
  };
  return {
    edit: (edits) =>
      asOneStep(() =>
        editor.withoutNormalizing(() => {
          for (const { range, text } of edits) replace(range, text);
        }),
      ),
    paste: ({ range, text }, { html, blocks }) =>
      asOneStep(() => {
        const { startContainer, startOffset, endOffset, collapsed } = range;
        if (startContainer !== host) {
          editor.select(endsOf(range));
        } else if (collapsed) {
          editor.select(startOffset > 0 ? editor.end([startOffset - 1]) : editor.start([]));
        } else {
          editor.select({
            anchor: editor.start([startOffset]),
            focus: editor.end([endOffset - 1]),
          });
        }
        if (blocks && startOffset > 0 && (collapsed || startContainer !== host))
          editor.insertBreak();
        else if (
          blocks &&
          collapsed &&
          startContainer === host &&
          host.querySelector('[data-slate-string]')
        ) {
          editor.insertBreak();
          editor.select(editor.start([]));
        }
        editor.insertData(clipboardWith(text, html));
      }),
    blocks: () => editor.children.map((block) => JSON.stringify(block)),
    splice: ({ from, to }, blocks) =>
      asOneStep(() =>
        editor.withoutNormalizing(() => {
          for (const node of editor.children.slice(from, to)) {
            editor.apply({ type: 'remove_node', path: [from], node });
          }
          blocks.forEach((block, index) => {
            editor.apply({ type: 'insert_node', path: [from + index], node: JSON.parse(block) });
          });
        }),
      ),
  };
};
