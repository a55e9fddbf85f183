import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import { defineAction } from '../../action/define';
import { currentSelection, surroundingCharacters } from './current';

export const getSelectionAction = defineAction({
  name: 'get_selection',
  description: 'Read the text that the person has selected, and what surrounds it.',
  effect: 'read',
  input: z.object({}),
  async run(_, context: FrameContext) {
    const { text, from, to, editor } = await currentSelection(context);
    context.narrate(`Read a selection of ${to - from} characters.`);
    return {
      text: text.slice(from, to),
      before: text.slice(Math.max(0, from - surroundingCharacters), from).toWellFormed(),
      after: text.slice(to, to + surroundingCharacters).toWellFormed(),
      editable: !!editor && !editor.readOnly,
      ref: editor && context.refOf(editor.element),
    };
  },
});
