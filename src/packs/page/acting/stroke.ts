import type { FrameContext } from '../../../action/context';
import type { Plan } from '../../../action/plan';
import { toViewport } from '../../../page/input/coordinates';
import { movePointer, type Point, pressPointer } from '../../../page/input/pointer';
import { checkEnabled } from '../../../page/input/reach';
import { inWords, locatorOf } from '../../../page/locator';
import { nextTask } from '../../../page/settle/turns';
import type { WorkWatch } from '../../../page/settle/watch-work';
import { aimAt, checkWithin } from './aim';
import type { Outcome } from './outcome';
import { perform } from './perform';

/** Many apps take one move for each frame, so a longer path is spread over this many. */
const MOST_FRAMES = 120;

/** Draws through points within an element, with the button held. */
async function stroke(element: Element, path: Point[], work: WorkWatch): Promise<string> {
  const start = aimAt(element, path[0]);
  const spots = path.map((point) => ({ ...toViewport(element, point), element: start.element }));
  const movesPerFrame = Math.ceil(spots.length / MOST_FRAMES);
  movePointer(start);
  const hold = pressPointer(start);
  await work.paint();
  for (const [index, spot] of spots.slice(1).entries()) {
    hold.moveTo(spot);
    await (index % movesPerFrame === 0 ? work.paint() : nextTask());
  }
  hold.release(spots.at(-1) ?? start);
  return 'Drew the stroke.';
}

export function planStroke(element: Element, path: Point[]): Plan<Outcome, FrameContext> {
  checkEnabled(element);
  for (const point of path) checkWithin(element, point);
  return {
    summary: `Draw through ${path.length} points on ${inWords(element)}`,
    target: [element],
    locator: locatorOf(element),
    commit: (context) =>
      perform(context, { target: element, send: (work) => stroke(element, path, work) }),
  };
}
