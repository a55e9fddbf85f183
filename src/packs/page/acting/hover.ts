import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { styleAsHovered } from '../../../page/input/hover-style';
import { ancestry, movePointer } from '../../../page/input/pointer';
import { checkPresent, reach } from '../../../page/input/reach';
import { ref } from './arguments';
import { outcomeInWords } from './outcome';
import { perform } from './perform';

export const hover = defineAction({
  name: 'hover',
  description: 'Hover to reveal menus or tooltips.',
  effect: 'read',
  input: z.object({ ref }),
  async run({ ref }, context: FrameContext) {
    const element = context.elementOf(ref);
    checkPresent(element);
    const spot = reach(element);
    const outcome = await perform(context, {
      target: element,
      send() {
        movePointer(spot);
        styleAsHovered(ancestry(spot.element));
        return 'Hovering.';
      },
    });
    return outcomeInWords(outcome);
  },
});
