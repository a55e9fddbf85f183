import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { closestOf } from '../../../page/composed-tree';
import { startNativeDrag } from '../../../page/input/native-drag';
import { movePointer, type Point, pressPointer, type Spot } from '../../../page/input/pointer';
import { checkEnabled, checkPresent, reach } from '../../../page/input/reach';
import { inWords, locatorOf } from '../../../page/locator';
import type { WorkWatch } from '../../../page/settle/watch-work';
import { ref } from './arguments';
import { watchOrder } from './list-order';
import { perform } from './perform';
import { planStroke } from './stroke';

const MOVES = 8;
const MOST_POINTS = 500;
/** Libraries start a drag only once the pointer has gone a few pixels. */
const FIRST_MOVE_PIXELS = 12;
/** A drag keeps timers of its own running, so these pauses are bounded tightly. */
const BRIEFLY = { total: 300 };

function between(from: Point, to: Point, part: number): Point {
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** A little past the middle, where a sorted list puts the item in the target's place. */
function dropPoint(target: Element, from: Point): Point {
  const box = target.getBoundingClientRect();
  const isInView =
    box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  if (!isInView)
    target.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const along = (start: number, end: number, origin: number, limit: number): number => {
    const [low, high] = [Math.max(start, 0), Math.min(end, limit)];
    const side = origin < low ? 1 : origin > high ? -1 : 0;
    return (low + high) / 2 + side * Math.min((high - low) / 8, 8);
  };
  return { x: along(left, right, from.x, innerWidth), y: along(top, bottom, from.y, innerHeight) };
}

async function dragFrom(
  start: Required<Spot>,
  endOf: () => Point,
  work: WorkWatch,
): Promise<string> {
  movePointer(start);
  const hold = pressPointer(start);
  await work.settle(BRIEFLY);
  const end = endOf();
  const first = between(
    start,
    end,
    Math.min(FIRST_MOVE_PIXELS / Math.hypot(end.x - start.x, end.y - start.y), 0.5),
  );
  const source = hold.uncancelled ? closestOf(start.element, '[draggable=true]') : null;
  const carried = source ? startNativeDrag(source, start) : undefined;
  if (carried) hold.cancel();
  else hold.moveTo(first);
  await work.settle(BRIEFLY);
  const hand = carried ?? hold;
  for (let move = 1; move <= MOVES; move++) {
    hand.moveTo(between(first, end, move / MOVES));
    await work.paint();
    // A list that is still making room ignores the pointer, and would end up a place short.
    if (carried) await work.settle(BRIEFLY);
  }
  await work.settle(BRIEFLY);
  hand.moveTo(end);
  await work.paint();
  if (carried) return carried.drop(end) ? 'Dropped.' : 'Dragged, but nothing there takes a drop.';
  hold.release(end);
  return 'Dragged.';
}

export const drag = defineAction({
  name: 'drag',
  description: 'Drag onto another element, or by a distance.',
  effect: 'write',
  input: z.object({
    ref,
    to: z.string().optional().describe('Target ref.'),
    dx: z.number().optional().describe('Pixels right.'),
    dy: z.number().optional().describe('Pixels down.'),
    path: z
      .array(z.array(z.number()).length(2))
      .min(2)
      .max(MOST_POINTS)
      .optional()
      .describe('Or [x, y] points to draw through.'),
  }),
  prepare({ ref, to, dx = 0, dy = 0, path }, context: FrameContext) {
    if ((to === undefined && dx === 0 && dy === 0) === (path === undefined)) {
      throw new Refusal(
        'INVALID_ARGUMENT',
        'Give a ref as "to" or a distance as dx and dy, or else a path.',
      );
    }
    const element = context.elementOf(ref);
    if (path)
      return planStroke(
        element,
        path.map(([x = 0, y = 0]) => ({ x, y })),
      );
    const target = to === undefined ? undefined : context.elementOf(to);
    checkEnabled(element);
    checkPresent(element);
    if (target) checkPresent(target);
    const where = [target && `onto ${inWords(target)}`, (dx || dy) && `by (${dx}, ${dy})`].filter(
      Boolean,
    );
    return {
      summary: `Drag ${inWords(element)} ${where.join(', then ')}`,
      target: [element, target],
      locator: locatorOf(element),
      commit(context: FrameContext) {
        if (target) reach(target);
        const start = reach(element);
        const endOf = (): Point => {
          const { x, y } = target ? dropPoint(target, start) : start;
          return { x: x + dx, y: y + dy };
        };
        return perform(context, {
          target: element,
          confirm: watchOrder(element, target),
          send: (work) => dragFrom(start, endOf, work),
        });
      },
    };
  },
});
