import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import type * as markupLibrary from './markup.library';
import { chooseEditor, openEditor } from './open';
import { inDocumentOrder, locatePassage, type Request } from './passages';
import { planEdits, requireWritable } from './plan-edits';

const input = z.object({
  ref: z.string().optional().describe('The editor.'),
  find: z.string().optional().describe('Exact, unique old text.'),
  replace: z.string().optional().describe('New text.'),
  insert: z
    .enum(['before', 'after'])
    .optional()
    .describe('Add beside find, or without it at the start or end.'),
  format: z.enum(['markdown', 'html']).optional().describe('Of the new text, in rich editors.'),
  edits: z
    .array(z.object({ find: z.string(), replace: z.string() }))
    .optional()
    .describe('Several at once.'),
});

function requestsOf({ find, replace, insert, edits = [] }: z.output<typeof input>): Request[] {
  if (replace !== undefined) return [{ find, replace, insert }, ...edits];
  if (edits.length > 0 && !find && !insert) return edits;
  throw new Refusal('INVALID_ARGUMENT', 'Pass the new text as replace; "" deletes the passage.');
}

export const editText = defineAction({
  name: 'edit_text',
  description: 'Replace or insert a passage in an editor.',
  effect: 'write',
  input,
  async prepare(args, context: FrameContext) {
    const requests = requestsOf(args);
    const editor = await openEditor(chooseEditor(args.ref, context), context);
    requireWritable(editor);
    const isFormatted = !!editor.rich && !!args.format;
    const located = requests.map((request) => locatePassage(editor, request, isFormatted));
    const edits = inDocumentOrder(located.flatMap((passage) => passage.edits));
    const act = args.insert ? 'Add text to' : 'Edit';
    const [edit] = edits;
    if (!edit || !(isFormatted || located.some(({ inMarkdown }) => inMarkdown))) {
      return planEdits(editor, { act, edits });
    }
    if (edits.length > 1) {
      throw new Refusal('INVALID_ARGUMENT', 'A change of formatting needs a call of its own.');
    }
    const { sanitise } = await context.library<typeof markupLibrary>('markup');
    const { html, text, blocks, dropped } = sanitise(edit.text, args.format ?? 'markdown');
    if (!html && dropped.length > 0) {
      throw new Refusal('INVALID_ARGUMENT', `This cannot be inserted: ${dropped.join(', ')}.`);
    }
    const markup = html ? { html, blocks, source: edit.text } : undefined;
    const plan = planEdits(editor, { act, edits: [{ ...edit, text }], markup });
    const note = dropped.length > 0 ? `\nLeft out: ${dropped.join(', ')}.` : '';
    return {
      ...plan,
      commit: async (context: FrameContext) => (await plan.commit(context)) + note,
    };
  },
});
