import type { FrameContext } from '../../action/context';
import { currentSelection, surroundingCharacters } from './current';

type Reading = { text: string; before: string; after: string; editable: boolean; ref?: string };

export async function readSelection(context: FrameContext): Promise<Reading> {
  const { text, from, to, editor } = await currentSelection(context);
  context.narrate(`Read a selection of ${to - from} characters.`);
  return {
    text: text.slice(from, to),
    before: text.slice(Math.max(0, from - surroundingCharacters), from).toWellFormed(),
    after: text.slice(to, to + surroundingCharacters).toWellFormed(),
    editable: !!editor && !editor.readOnly,
    ref: editor && context.refOf(editor.element),
  };
}
