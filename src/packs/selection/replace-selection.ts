import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import { planEdits } from '../editor/plan-edits';
import { withPlainNewlines } from '../editor/text/lines';
import { currentSelection } from './current';

export const replaceSelection = defineAction({
  name: 'replace_selection',
  description: 'Replace the selected text in a field or editor.',
  effect: 'write',
  input: z.object({ text: z.string().describe('The new text.') }),
  async prepare({ text }, context: FrameContext) {
    const { editor, from, to } = await currentSelection(context);
    if (!editor) {
      throw new Refusal(
        'FAILED_PRECONDITION',
        'The selection is not editable: it is not within one field or editor.',
      );
    }
    const plan = planEdits(editor, {
      act: 'Replace the selection in',
      edits: [{ from, to, text: withPlainNewlines(text) }],
      selects: true,
    });
    return { ...plan, target: [editor.element, editor.documentId, from, to] };
  },
});
