import { type Adapter, expando, type RichModel, whileSwapped } from './adapter';

type NodeType = { name: string; spec: { code?: boolean }; isTextblock: boolean };

type ModelNode = {
  type: NodeType;
  marks: unknown[];
  nodeSize: number;
  content: { size: number; content: ModelNode[] };
  contentMatchAt(index: number): { defaultType: NodeType | null };
  resolve(position: number): Place;
};

type Place = {
  depth: number;
  parent: ModelNode;
  parentOffset: number;
  nodeAfter: ModelNode | null;
  marks(): unknown[];
  node(depth: number): ModelNode;
  indexAfter(depth: number): number;
};

type Slice = { content: unknown };

type Transaction = {
  doc: ModelNode;
  setMeta(key: string, value: unknown): Transaction;
  replaceWith(from: number, to: number, content: ModelNode[]): Transaction;
  replaceRange(from: number, to: number, slice: Slice): Transaction;
  split(position: number, depth: number, typesAfter?: { type: NodeType }[]): Transaction;
};

type View = {
  dom: HTMLElement;
  props: object;
  state: {
    doc: ModelNode;
    tr: Transaction;
    schema: {
      text(text: string, marks: unknown[]): ModelNode;
      nodeFromJSON(json: unknown): ModelNode;
    };
  };
  posAtDOM(node: Node, offset: number): number;
  pasteHTML(html: string): void;
  dispatch(transaction: Transaction): void;
};

/** Tiptap leaves its editor on the element. ProseMirror alone shows its view only to event handlers. */
function viewOf(host: HTMLElement): View | undefined {
  let found = expando<{ view?: View }>(host, 'editor')?.view;
  if (found) return found;
  const keyup = (view: View): boolean => {
    found = view;
    return true;
  };
  whileSwapped(Object.prototype, 'handleDOMEvents', { value: { keyup }, writable: true }, () =>
    host.dispatchEvent(new KeyboardEvent('keyup')),
  );
  return found;
}

/** As Enter does: a list gains an item, and a paragraph follows the end of a heading. */
function splitBlock(transaction: Transaction, position: number, endsBlock: boolean): void {
  const place = transaction.doc.resolve(position);
  const outer = place.node(-1);
  if (/item$/i.test(outer.type.name)) {
    transaction.split(position, 2);
    return;
  }
  const type = outer.contentMatchAt(place.indexAfter(-1)).defaultType;
  const leavesHeading = endsBlock && place.parent.type.name === 'heading' && type?.isTextblock;
  transaction.split(position, 1, leavesHeading ? [{ type }] : undefined);
}

export const prosemirror: Adapter<RichModel> = (host) => {
  const view = viewOf(host);
  if (!view) return undefined;
  const begin = (): Transaction => view.state.tr.setMeta('closeHistory$', true);
  const positionsOf = (range: Range): [number, number] => [
    view.posAtDOM(range.startContainer, range.startOffset),
    view.posAtDOM(range.endContainer, range.endOffset),
  ];
  return {
    edit(edits) {
      const transaction = begin();
      for (const { range, text } of edits) {
        const [from, to] = positionsOf(range);
        const [start, end] = [transaction.doc.resolve(from), transaction.doc.resolve(to)];
        const marks = (from < to && start.nodeAfter?.marks) || start.marks();
        const lines = start.parent.type.spec.code ? [text] : text.split('\n');
        const words = lines.join('');
        transaction.replaceWith(from, to, words ? [view.state.schema.text(words, marks)] : []);
        let position = from + words.length;
        for (const line of lines.slice(1).reverse()) {
          position -= line.length;
          splitBlock(transaction, position, end.parentOffset === end.parent.content.size);
        }
      }
      view.dispatch(transaction);
    },
    paste({ range }, { html, blocks }) {
      const handlePaste = (_view: View, _event: Event, slice: Slice): boolean => {
        const Slice = slice.constructor as new (content: unknown, start: 0, end: 0) => Slice;
        // Left open, as a paste leaves them, the first and last blocks would melt into the text.
        const content = blocks ? new Slice(slice.content, 0, 0) : slice;
        view.dispatch(begin().replaceRange(...positionsOf(range), content));
        return true;
      };
      whileSwapped(view.props, 'handlePaste', { value: handlePaste }, () => view.pasteHTML(html));
    },
    blocks: () => view.state.doc.content.content.map((node) => JSON.stringify(node)),
    splice({ from, to }, blocks) {
      const { doc, schema } = view.state;
      const positionOf = (index: number): number =>
        doc.content.content.slice(0, index).reduce((sum, node) => sum + node.nodeSize, 0);
      const nodes = blocks.map((block) => schema.nodeFromJSON(JSON.parse(block)));
      view.dispatch(begin().replaceWith(positionOf(from), positionOf(to), nodes));
    },
  };
};
