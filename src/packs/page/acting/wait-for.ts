import { z } from 'zod';
import type { BackgroundContext, Frame } from '../../../action/background-context';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { observe } from './observe';
import type { awaitText } from './observe-parts';
import { NOTHING_CHANGED } from './outcome';
import { isRefusal } from './tab/new-page';

/** Within the time limit of a call. */
const MOST_SECONDS = 25;
/** Frames are listed afresh this often, as they may come, go or navigate meanwhile. */
const ROUND_MILLISECONDS = 500;

async function isMet({ tabs }: BackgroundContext, text: string, gone: boolean): Promise<boolean> {
  const frames = (await tabs.frames()).flatMap(({ frame }) => frame ?? []);
  if (frames.length === 0) frames.push(await tabs.frame());
  const ask = (frame: Frame): Promise<boolean> =>
    frame
      .run<typeof awaitText>('page', 'await_text', { text, gone, milliseconds: ROUND_MILLISECONDS })
      .catch((error) => {
        if (frame.gone.aborted && isRefusal(error, 'UNAVAILABLE')) return false;
        throw error;
      });
  const answers = frames.map(ask);
  const all = Promise.all(answers);
  // Text has gone when no frame shows it, and has come as soon as one does.
  if (gone) return (await all).every(Boolean);
  const some = all.then((each) => each.some(Boolean));
  return Promise.race([some, ...answers.map(async (answer) => (await answer) || some)]);
}

export const waitFor = defineAction({
  name: 'wait_for',
  description: 'Wait for text to show.',
  effect: 'read',
  input: z.object({
    text: z.string().trim().min(1).describe('The text.'),
    gone: z.boolean().optional().describe('Wait for it to go.'),
    seconds: z.number().positive().max(MOST_SECONDS).optional().describe('Default 10.'),
  }),
  async run({ text, gone = false, seconds = 10 }, context: BackgroundContext) {
    const deadline = Date.now() + seconds * 1000;
    const changes = await observe(context);
    while (!(await isMet(context, text, gone))) {
      if (Date.now() < deadline) continue;
      const state = gone ? 'is still there' : 'has not shown';
      throw new Refusal(
        'DEADLINE_EXCEEDED',
        `After ${seconds} s the text ${state}.\n${await changes()}`,
      );
    }
    const report = await changes();
    const said = gone ? 'The text is gone.' : 'The text is there.';
    return report === NOTHING_CHANGED ? said : `${said}\n${report}`;
  },
});
