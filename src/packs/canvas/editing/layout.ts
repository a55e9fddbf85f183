import { type Box, centredOn, centreOf, overlaps, type Point, type Size } from '../geometry';
import type { SceneObject, Values } from '../scene';
import type { Edit } from './edit';

type Axis = 'x' | 'y';

const lengthAlong = { x: 'width', y: 'height' } as const;

/** Layout is worked out as on a sheet of paper. A solid scene is seen from the front. */
export function toSheet({ x, y, width, height }: Box, solid?: boolean): Box {
  return solid ? centredOn({ x, y: -y }, { width, height }) : { x, y, width, height };
}

export function fromSheet(box: Box, solid?: boolean): Values & Point {
  if (!solid) return { x: box.x, y: box.y };
  const { x, y } = centreOf(box);
  return { x, y: -y };
}

export function beside(anchor: Box, size: Size, side: Edit['side'], gap: number): Box {
  const box = centredOn(centreOf(anchor), size);
  if (side === 'left') return { ...box, x: anchor.x - gap - size.width };
  if (side === 'above') return { ...box, y: anchor.y - gap - size.height };
  if (side === 'below') return { ...box, y: anchor.y + anchor.height + gap };
  return { ...box, x: anchor.x + anchor.width + gap };
}

const edges = {
  left: ['x', 0],
  center: ['x', 0.5],
  right: ['x', 1],
  top: ['y', 0],
  middle: ['y', 0.5],
  bottom: ['y', 1],
} as const;

export function aligned(box: Box, leader: Box, edge: keyof typeof edges): Box {
  const [axis, share] = edges[edge];
  const length = lengthAlong[axis];
  return { ...box, [axis]: leader[axis] + share * (leader[length] - box[length]) };
}

/** Evens out the gaps, keeping the boxes' order. Without `gap`, they span what they span now. */
export function distributed(boxes: readonly Box[], axis: Axis, gap?: number): Box[] {
  const length = lengthAlong[axis];
  const moved = boxes.map((box) => ({ ...box }));
  let next = Math.min(...boxes.map((box) => box[axis]));
  const span = Math.max(...boxes.map((box) => box[axis] + box[length])) - next;
  const filled = boxes.reduce((sum, box) => sum + box[length], 0);
  const space = gap ?? (span - filled) / (boxes.length - 1);
  for (const box of moved.toSorted((one, other) => one[axis] - other[axis])) {
    box[axis] = next;
    next += box[length] + space;
  }
  return moved;
}

export function longerAxis(boxes: readonly Box[]): Axis {
  const spread = (axis: Axis): number =>
    Math.max(...boxes.map((box) => box[axis])) - Math.min(...boxes.map((box) => box[axis]));
  return spread('y') > spread('x') ? 'y' : 'x';
}

const SPOTS_ACROSS = 12;

/** The empty spot nearest the middle of the view, or the middle itself if there is none. */
export function freeSpot(view: Box, taken: readonly SceneObject[], size: Size, gap: number): Box {
  const middle = centreOf(view);
  const shares = Array.from({ length: SPOTS_ACROSS + 1 }, (_, step) => step / SPOTS_ACROSS - 0.5);
  const room = { width: size.width + gap, height: size.height + gap };
  // A backdrop covers every spot and is in the way of none.
  const obstacles = taken.filter((box) => box.width < view.width || box.height < view.height);
  const spot = shares
    .flatMap((across) => shares.map((down) => ({ across, down })))
    .sort((one, other) => Math.hypot(one.across, one.down) - Math.hypot(other.across, other.down))
    .map(({ across, down }) => ({
      x: Math.round(middle.x + across * Math.max(0, view.width - room.width)),
      y: Math.round(middle.y + down * Math.max(0, view.height - room.height)),
    }))
    .find((centre) => !obstacles.some((box) => overlaps(box, centredOn(centre, room))));
  return centredOn(spot ?? middle, size);
}

/** The width of a new object, from which its height, gaps and lettering follow. */
export function usualWidth(view: Box | undefined): number {
  return view ? Math.min(160, view.width / 4) : 1;
}
