import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { targetChanged } from '../../../action/plan';
import { closestOf } from '../../../page/composed-tree';
import { isInput } from '../../../page/input/fields';
import { modifierNames } from '../../../page/input/modifiers';
import { buttonNames, clickAt } from '../../../page/input/pointer';
import { cannot, checkEnabled, checkPresent, spotOn } from '../../../page/input/reach';
import { inWords, locatorOf } from '../../../page/locator';
import { aimAt, checkWithin, hitWithin, pointFrom } from './aim';
import { consentInWords, dialog, ref } from './arguments';
import { destinationsOfClick } from './destinations';
import { perform } from './perform';

/** The browser opens its own pickers for a real click only. */
function checkNeedsNoPicker(element: Element): void {
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  if (isInput(control, /^file$/)) throw cannot(element, 'takes files: use upload.');
  if (closestOf(control, 'select') || isInput(control, /^color$/)) {
    throw cannot(element, "opens the browser's own picker: use fill.");
  }
}

export const click = defineAction({
  name: 'click',
  description: 'Click an element. Acts wait, and return what changed.',
  effect: 'write',
  input: z.object({
    ref,
    double: z.boolean().optional().describe('Double-click.'),
    button: z.enum(buttonNames).optional().describe('Mouse button.'),
    modifiers: z.array(z.enum(modifierNames)).optional().describe('Keys held.'),
    x: z.number().optional().describe("Pixels from the element's left."),
    y: z.number().optional().describe('From its top.'),
    dialog,
  }),
  prepare({ ref, double, button = 'left', modifiers = [], x, y, dialog }, context: FrameContext) {
    const element = context.elementOf(ref);
    const point = pointFrom(x, y);
    checkEnabled(element);
    checkNeedsNoPicker(element);
    if (point) checkWithin(element, point);
    else checkPresent(element);

    // The click lands on what is inside the element, which may be a link or a submit button.
    const landing = (point ? hitWithin(element, point) : spotOn(element))?.element ?? element;
    const consequences = (hit: Element): ReturnType<typeof destinationsOfClick> =>
      button === 'right' ? {} : destinationsOfClick(hit);
    const planned = consequences(landing);
    const manner = [
      ...modifiers,
      ...(button === 'left' ? [] : [button]),
      ...(double ? ['double'] : []),
      'click',
    ].join('-');
    const place = point ? ` at (${point.x}, ${point.y})` : '';
    return {
      summary: `${manner.charAt(0).toUpperCase()}${manner.slice(1)} ${inWords(element)}${place}${consentInWords(dialog)}`,
      target: [element],
      locator: locatorOf(element),
      ...planned,
      commit(context: FrameContext) {
        const spot = aimAt(element, point);
        if (JSON.stringify(consequences(spot.element)) !== JSON.stringify(planned))
          throw targetChanged();
        return perform(context, {
          target: element,
          dialog,
          send() {
            clickAt(spot, { button, modifiers }, double ? 2 : 1);
            return 'Clicked.';
          },
        });
      },
    };
  },
});
