import type { FrameContext } from '../../action/context';
import type { Editor } from './editor';
import { LibraryCalls } from './library-calls';
import { Lines } from './text/lines';
import { applyEdits } from './text/spans';

/** The text as last heard, so that only what has changed since need cross between the worlds. */
const copies = new WeakMap<HTMLElement, { revision: number; text: string }>();

export async function openCode(element: HTMLElement, context: FrameContext): Promise<Editor> {
  const library = new LibraryCalls(element, context);
  const copy = copies.get(element);
  const state = await library.read('code_state', { revision: copy?.revision });
  const text = state.whole ?? applyEdits(copy?.text ?? '', state.edits);
  copies.set(element, { revision: state.revision, text });
  const lines = new Lines(text);
  return {
    element,
    kind: state.kind,
    language: state.language,
    documentId: state.documentId,
    readOnly: state.readOnly,
    text,
    get selection() {
      return { from: lines.offsetAt(state.selection.from), to: lines.offsetAt(state.selection.to) };
    },
    select: (span) => library.write('select_code', { span: lines.positionsOf(span) }),
    apply: (edits) =>
      library.write('edit_code', {
        edits: edits.map((edit) => ({ ...lines.positionsOf(edit), text: edit.text })),
      }),
  };
}
