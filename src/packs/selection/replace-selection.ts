import type { FrameContext } from '../../action/context';
import type { Plan } from '../../action/plan';
import { Refusal } from '../../action/status';
import { planEdits } from '../editor/plan-edits';
import { withPlainNewlines } from '../editor/text/lines';
import { currentSelection } from './current';

export async function planReplacement(
  text: string,
  context: FrameContext,
): Promise<Plan<string, FrameContext>> {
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
}
