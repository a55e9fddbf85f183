import { type Adapter, expando, type RichModel, whileSwapped } from './adapter';

type Attributes = Record<string, unknown>;

type Operation = { insert?: unknown; attributes?: Attributes };

type Delta = {
  ops: Operation[];
  retain(length: number, attributes?: Attributes): Delta;
  delete(length: number): Delta;
  insert(content: unknown, attributes?: Attributes): Delta;
  concat(other: Delta): Delta;
  compose(other: Delta): Delta;
  diff(other: Delta): Delta;
  length(): number;
  eachLine(visit: (line: Delta, attributes: Attributes) => void): void;
};

type Line = { length(): number };

type Quill = {
  constructor: { version: string };
  getContents(index?: number, length?: number): Delta;
  getLine(index: number): [Line, number];
  getLength(): number;
  updateContents(delta: Delta, source: 'user'): void;
  history: { cutoff(): void };
  clipboard: { convert(content: string | { html: string }): Delta };
  selection: {
    normalizeNative(range: Range): unknown;
    normalizedToRange(normalized: unknown): { index: number; length: number };
  };
};

/** Quill 2 keeps its editors in a private WeakMap, and looks each up when the selection changes. */
function quillOf(container: HTMLElement | null): Quill | undefined {
  let found = expando<Quill>(container, '__quill');
  if (found) return found;
  const { get } = WeakMap.prototype;
  function value(this: WeakMap<object, Quill>, key: object): unknown {
    const entry = get.call(this, key);
    if (key === container && entry?.updateContents) found = entry;
    return entry;
  }
  whileSwapped(WeakMap.prototype, 'get', { value, writable: true }, () =>
    document.dispatchEvent(new Event('selectionchange')),
  );
  return found;
}

export const quill: Adapter<RichModel> = (host) => {
  const editor = quillOf(host.parentElement);
  if (!editor) return undefined;
  const Delta = editor.getContents(0, 0).constructor as new (operations?: Operation[]) => Delta;
  const attributesAt = (index: number): Attributes | undefined =>
    editor.getContents(index, 1).ops[0]?.attributes;
  /** A line's own formatting is on the newline that ends it. */
  const lineAt = (index: number): { start: number; end: number } => {
    const [line, offset] = editor.getLine(index);
    return { start: index - offset, end: index - offset + line.length() - 1 };
  };
  const spanOf = (range: Range): { from: number; to: number } => {
    const { selection } = editor;
    const { index, length } = selection.normalizedToRange(selection.normalizeNative(range));
    return { from: index, to: index + length };
  };
  const update = (delta: Delta): void => {
    editor.history.cutoff();
    editor.updateContents(delta, 'user');
    editor.history.cutoff();
  };
  const blocks = (): string[] => {
    const lines: string[] = [];
    editor.getContents().eachLine((line, attributes) => {
      lines.push(JSON.stringify(line.insert('\n', attributes).ops));
    });
    return lines;
  };
  const deltaOf = (lines: readonly string[]): Delta =>
    lines.reduce((delta, line) => delta.concat(new Delta(JSON.parse(line))), new Delta());
  return {
    edit(edits) {
      const deltas = edits.map(({ range, text }) => {
        const { from, to } = spanOf(range);
        const line = lineAt(from);
        const source = from < to && from < line.end ? from : from - 1;
        const inline = source >= line.start ? attributesAt(source) : undefined;
        const delta = new Delta().retain(from);
        let ofLine = attributesAt(line.end);
        const leavesHeading = text.includes('\n') && to === line.end && ofLine?.header;
        text.split('\n').forEach((words, index) => {
          if (index > 0) delta.insert('\n', ofLine);
          if (index > 0 && leavesHeading) ofLine = undefined;
          delta.insert(words, inline);
        });
        return delta.delete(to - from).retain(leavesHeading ? 1 : 0, { header: null });
      });
      update(deltas.reduce((all, delta) => all.compose(delta)));
    },
    paste({ range }, markup) {
      const isFirstVersion = editor.constructor.version.startsWith('1.');
      // Without a block after it, Quill drops the newline that ends the last one.
      const html = markup.blocks ? `${markup.html}<p><br></p>` : markup.html;
      const content = editor.clipboard.convert(isFirstVersion ? html : { html });
      const { from, to } = spanOf(range);
      const [first, last] = [lineAt(from), lineAt(to)];
      const delta = new Delta().retain(from).delete(to - from);
      if (markup.blocks && from > first.start) {
        if (to === last.end) delta.retain(1);
        else delta.insert('\n', attributesAt(first.end));
      } else if (markup.blocks && to === last.end) {
        delta.delete(1);
      }
      update(delta.concat(content));
    },
    blocks,
    splice({ from, to }, restored) {
      const lines = blocks();
      const change = deltaOf(lines.slice(from, to)).diff(deltaOf(restored));
      update(new Delta().retain(deltaOf(lines.slice(0, from)).length()).concat(change));
    },
  };
};
