import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import { defineAction, definePack } from '../../action/define';
import { hasEditor } from './hosts';
import { loadEditing } from './load';

const readText = defineAction({
  name: 'read_text',
  description: "Read an editor's whole document; rich text as Markdown.",
  effect: 'read',
  input: z.object({
    ref: z.string().optional().describe('The editor.'),
    lines: z.string().optional().describe('Such as "5-40".'),
    search: z.string().optional().describe('Only lines with this.'),
    cursor: z.string().optional().describe('Continues a result.'),
  }),
  run: async (args, context: FrameContext) => (await loadEditing(context)).readText(args, context),
});

const editText = defineAction({
  name: 'edit_text',
  description: 'Replace or insert a passage in an editor.',
  effect: 'write',
  input: z.object({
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
  }),
  prepare: async (args, context: FrameContext) =>
    (await loadEditing(context)).planEditText(args, context),
});

export default definePack({
  name: 'editor',
  description: 'Read and edit the documents in code editors, rich editors and text areas.',
  runsIn: 'frame',
  when: hasEditor,
  actions: [readText, editText],
});
