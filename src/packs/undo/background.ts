import { z } from 'zod';
import type { BackgroundContext } from '../../action/background-context';
import { defineAction, definePack } from '../../action/define';
import { Refusal } from '../../action/status';

const undo = defineAction({
  name: 'undo',
  description: 'Undo your last edit.',
  effect: 'write',
  input: z.object({}),
  async prepare(_, { lastUndoable }: BackgroundContext) {
    const last = await lastUndoable();
    if (!last) {
      const message = 'There is no edit to undo. Clicks and sent forms cannot be undone.';
      throw new Refusal('FAILED_PRECONDITION', message);
    }
    return {
      summary: `Undo: ${last.summary}`,
      site: last.site,
      target: [last.callId],
      async commit({ narrate }) {
        await last.undo();
        narrate('Undone.');
        return `Undone: ${last.summary}`;
      },
    };
  },
});

export default definePack({
  name: 'undo',
  description: "Take back the caller's own edits.",
  runsIn: 'background',
  offPage: true,
  actions: [undo],
});
