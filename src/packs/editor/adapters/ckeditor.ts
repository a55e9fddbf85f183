import { type Adapter, expando, type RichModel } from './adapter';

type Attributes = Iterable<[string, unknown]>;

type Serialised = { name?: string; data?: string; attributes?: object; children?: Serialised[] };

type ModelNode = { getAttributes(): Attributes; is(type: string): boolean };

type ModelElement = ModelNode & { getChildren(): Iterable<ModelNode> };

type Position = {
  textNode: ModelNode | null;
  nodeAfter: ModelNode | null;
  nodeBefore: ModelNode | null;
};

type ModelRange = { start: Position; isCollapsed: boolean };

type Writer = {
  createText(text: string, attributes?: object): ModelNode;
  createElement(name: string, attributes?: object): ModelElement;
  createPositionAt(parent: ModelElement, offset: number): Position;
  append(node: ModelNode, parent: ModelElement): void;
  insert(node: ModelNode, position: Position): void;
  remove(node: ModelNode): void;
  setSelection(range: ModelRange): void;
};

type CKEditor = {
  isReadOnly: boolean;
  execute(command: string): void;
  model: {
    document: { selection: unknown };
    change(change: (writer: Writer) => void): void;
    deleteContent(selection: unknown): void;
    insertContent(content: unknown, place?: ModelRange): void;
  };
  data: { processor: { toView(html: string): unknown }; toModel(view: unknown): unknown };
  editing: {
    view: {
      domConverter: { domRangeToView(range: Range): unknown; mapDomToView(node: Node): unknown };
    };
    mapper: {
      toModelRange(view: unknown): ModelRange;
      toModelElement(view: unknown): ModelElement;
    };
  };
};

function attributesOf({ start, isCollapsed }: ModelRange): object {
  const node = start.textNode ?? (isCollapsed ? start.nodeBefore : start.nodeAfter);
  return node?.is('$text') ? Object.fromEntries(node.getAttributes()) : {};
}

function build(
  writer: Writer,
  { name, data = '', attributes, children = [] }: Serialised,
): ModelNode {
  if (!name) return writer.createText(data, attributes);
  const element = writer.createElement(name, attributes);
  for (const child of children) writer.append(build(writer, child), element);
  return element;
}

export const ckeditor: Adapter<RichModel> = (host) => {
  const editor = expando<CKEditor>(host, 'ckeditorInstance');
  if (!editor) return undefined;
  const { model, data, editing } = editor;
  const { domConverter } = editing.view;
  const root = editing.mapper.toModelElement(domConverter.mapDomToView(host));
  const toModel = (range: Range): ModelRange =>
    editing.mapper.toModelRange(domConverter.domRangeToView(range));
  return {
    isReadOnly: () => editor.isReadOnly,
    edit(edits) {
      const placed = edits.map(({ range, text }) => ({ range: toModel(range), text }));
      model.change((writer) => {
        for (const { range, text } of placed) {
          const attributes = attributesOf(range);
          writer.setSelection(range);
          text.split('\n').forEach((words, index) => {
            if (index > 0) editor.execute('enter');
            if (words) model.insertContent(writer.createText(words, attributes));
            else if (index === 0) model.deleteContent(model.document.selection);
          });
        }
      });
    },
    paste({ range }, { html }) {
      const place = toModel(range);
      model.change(() => model.insertContent(data.toModel(data.processor.toView(html)), place));
    },
    blocks: () => Array.from(root.getChildren(), (block) => JSON.stringify(block)),
    splice: ({ from, to }, blocks) =>
      model.change((writer) => {
        for (const block of [...root.getChildren()].slice(from, to)) writer.remove(block);
        blocks.forEach((block, index) => {
          writer.insert(
            build(writer, JSON.parse(block)),
            writer.createPositionAt(root, from + index),
          );
        });
      }),
  };
};
