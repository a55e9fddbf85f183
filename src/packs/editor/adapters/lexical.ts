import { dispatchPaste } from '../typing';
import { type Adapter, expando, type RichModel } from './adapter';

type Serialised = { type: string; children?: Serialised[] };

type Selection = {
  format: number;
  style: string;
  applyDOMRange(range: StaticRange): void;
  getNodes(): LexicalNode[];
  removeText(): void;
  insertText(text: string): void;
  insertParagraph(): void;
};

type LexicalNode = {
  isSimpleText?(): boolean;
  spliceText(offset: number, length: number, text: string): void;
  append(...children: LexicalNode[]): void;
  splice(index: number, count: number, children: LexicalNode[]): void;
  selectEnd(): Selection;
};

type Lexical = {
  _key: string;
  _nodes: Map<string, { klass: { importJSON(json: object): LexicalNode } }>;
  getEditorState(): { _nodeMap: Map<string, LexicalNode>; toJSON(): { root: Serialised } };
  update(change: () => void, options: { discrete: true; tag: string }): void;
};

export const lexical: Adapter<RichModel> = (host) => {
  const editor = expando<Lexical>(host, '__lexicalEditor');
  if (!editor) return undefined;
  // Lexical's `$` functions cannot be imported, but its nodes' methods do the same within an update.
  const nodeAt = (key = ''): LexicalNode | undefined => editor.getEditorState()._nodeMap.get(key);
  const root = (): LexicalNode => nodeAt('root') as LexicalNode;
  const update = (change: () => void): void =>
    editor.update(change, { discrete: true, tag: 'history-push' });
  const select = (range: Range): Selection => {
    const selection = root().selectEnd();
    selection.applyDOMRange(range);
    return selection;
  };
  const parse = (json: Serialised): LexicalNode => {
    const node = editor._nodes.get(json.type)?.klass.importJSON(json) as LexicalNode;
    if (json.children) node.append(...json.children.map(parse));
    return node;
  };
  return {
    edit: (edits) =>
      update(() => {
        for (const { range, text } of edits) {
          const { startContainer, startOffset, endContainer, endOffset } = range;
          const node = nodeAt(expando(startContainer.parentNode, `__lexicalKey_${editor._key}`));
          if (startContainer === endContainer && node?.isSimpleText?.() && !text.includes('\n')) {
            node.spliceText(startOffset, endOffset - startOffset, text);
            continue;
          }
          const selection = select(range);
          text.split('\n').forEach((words, index) => {
            if (index > 0) selection.insertParagraph();
            if (words) selection.insertText(words);
            else if (index === 0) selection.removeText();
          });
        }
      }),
    paste: ({ range, text }, { html, blocks }) =>
      update(() => {
        if (range.startContainer === host) {
          const paragraph = parse({ type: 'paragraph' });
          root().splice(range.startOffset, range.endOffset - range.startOffset, [paragraph]);
          paragraph.selectEnd();
        } else {
          const selection = select(range);
          if (blocks && range.startOffset > 0) selection.insertParagraph();
        }
        dispatchPaste(host, text, html);
      }),
    blocks: () =>
      (editor.getEditorState().toJSON().root.children ?? []).map((block) => JSON.stringify(block)),
    splice: ({ from, to }, blocks) =>
      update(() => {
        const nodes = blocks.map((block) => parse(JSON.parse(block)));
        root().splice(from, to - from, nodes);
      }),
  };
};
