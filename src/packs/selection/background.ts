import type { BackgroundContext, Frame } from '../../action/background-context';
import { defineAction, definePack } from '../../action/define';
import { toStatus } from '../../action/status';
import inFrame, { selectInFrame } from './frame';

const selectText = defineAction({
  name: 'select_text',
  description: 'Select a passage.',
  effect: 'read',
  input: selectInFrame.input,
  async run(args, { tabs }: BackgroundContext) {
    const selectIn = (frame: Frame): Promise<string> =>
      frame.run<typeof selectInFrame>(inFrame.name, selectInFrame.name, args);
    if (args.ref) return selectIn(await tabs.frame());
    const focused = await tabs.focusedFrame();
    let absence: unknown;
    const tryIn = (frame: Frame): Promise<string | undefined> =>
      selectIn(frame).catch((error) => {
        if (toStatus(error).code !== 'NOT_FOUND') throw error;
        absence ??= error;
        return undefined;
      });
    let selected = await tryIn(focused);
    for (const { frame } of selected ? [] : await tabs.frames()) {
      if (frame && frame.frameId !== focused.frameId) selected ??= await tryIn(frame);
    }
    if (selected) return selected;
    throw absence;
  },
});

/** A passage may be in any frame, and only the background can ask them all. */
export default definePack({
  name: inFrame.name,
  description: inFrame.description,
  runsIn: 'background',
  actions: [selectText],
});
