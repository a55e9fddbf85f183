import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { elementAt, queryAll } from '../../../page/composed-tree';
import {
  type Axis,
  canScroll,
  pageScroller,
  scrollerOf,
  scrollRange,
} from '../../../page/input/scrolling';
import { outlineInView } from '../../../page/outline/pages';
import { watchAct } from '../../../page/settle/watch-work';
import { openModal } from '../../../page/visibility';
import type * as TableLibrary from '../reading/table.library';
import { aftermathInWords } from './perform';

const directions = ['down', 'up', 'left', 'right', 'top', 'bottom'] as const;

type Direction = (typeof directions)[number];

/** A little of the last screen stays in view, as it does for a person. */
const SCREEN = 0.9;
const OUTLINE_CHARACTERS = 4000;

function widest(elements: Element[]): Element | undefined {
  const area = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
  return elements.toSorted((first, second) => area(second) - area(first))[0];
}

/** Apps scroll a pane in place of the page, and a grid scrolls a part of itself. */
function regionFor(element: Element | undefined, axis: Axis): Element {
  const within = (root: Element): Element | undefined =>
    widest([root, ...queryAll('*', root)].filter((each) => canScroll(each, axis)));
  const root = element ?? openModal();
  if (root) return within(root) ?? scrollerOf(root, axis);
  if (canScroll(pageScroller(), axis)) return pageScroller();
  const middle = scrollerOf(elementAt(innerWidth / 2, innerHeight / 2) ?? pageScroller(), axis);
  return middle === pageScroller() ? (within(document.documentElement) ?? middle) : middle;
}

function distanceFor(to: Direction, region: Element, screens: number): ScrollToOptions {
  const [across, down] = [region.clientWidth, region.clientHeight].map(
    (size) => size * SCREEN * screens,
  ) as [number, number];
  const all = region.scrollHeight;
  return {
    down: { top: down },
    up: { top: -down },
    right: { left: across },
    left: { left: -across },
    top: { top: -all },
    bottom: { top: all },
  }[to];
}

function offsetOf(region: Element, axis: Axis): number {
  return Math.abs(axis === 'y' ? region.scrollTop : region.scrollLeft);
}

function positionInWords(region: Element, axis: Axis): string {
  const [offset, range] = [offsetOf(region, axis), scrollRange(region, axis)];
  if (range < 2) return 'All of it is in view.';
  if (offset < 1) return 'At the start.';
  return range - offset < 1 ? 'At the end.' : `At ${Math.round((100 * offset) / range)}%.`;
}

export const scroll = defineAction({
  name: 'scroll',
  description: 'Scroll, and read what comes into view.',
  effect: 'read',
  input: z.object({
    ref: z.string().optional().describe('A region; alone, brings it into view.'),
    to: z.enum(directions).optional().describe('Default down.'),
    screens: z.number().positive().optional().describe('Default 1.'),
    text: z.string().optional().describe('Or go to the row with this.'),
  }),
  async run({ ref, to, screens, text }, context: FrameContext) {
    const element = ref ? context.elementOf(ref) : undefined;
    const axis = !text && (to === 'left' || to === 'right') ? 'x' : 'y';
    let revealed = !text && to === undefined && screens === undefined ? element : undefined;
    const region = revealed
      ? scrollerOf(revealed.parentElement ?? revealed, axis)
      : regionFor(element, axis);
    const from = offsetOf(region, axis);
    if (text) {
      const { seekText } = await context.library<typeof TableLibrary>('table');
      const found = await seekText(region, text, context.signal);
      if (typeof found === 'string') throw new Refusal('NOT_FOUND', found);
      revealed = found;
    }
    const work = watchAct(context.signal, element);
    if (revealed)
      revealed.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    else
      region.scrollBy({ ...distanceFor(to ?? 'down', region, screens ?? 1), behavior: 'instant' });
    const moved = offsetOf(region, axis) !== from;
    const isPage = region === pageScroller();
    // A hidden tab hears of scrolling only when it is shown again, and its lists would not fill.
    if (moved && document.hidden)
      (isPage ? document : region).dispatchEvent(new Event('scroll', { bubbles: isPage }));
    // The page hears of the scroll in one frame, and its intersection observers after it.
    await work.paint();
    await work.paint();
    await work.settle();
    const said = [
      moved ? 'Scrolled.' : 'Did not move.',
      positionInWords(region, axis),
      ...aftermathInWords(work.end()),
    ];
    return `${said.join(' ')}\n${outlineInView(OUTLINE_CHARACTERS, isPage ? undefined : region)}`;
  },
});
