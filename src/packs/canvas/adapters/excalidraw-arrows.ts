import { ARROW_GAP, type Box, boxAround, centreOf, edgePoint, type Point } from '../geometry';
import type { Binding, Draft, Shape } from './excalidraw-draft';

function pointsOf({ x, y, points = [] }: Shape): Point[] {
  return points.map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
}

/** A line's own x and y are those of its first point. */
export function boxOf(shape: Shape): Box {
  const { x, y, width, height } = shape;
  return shape.points?.length ? boxAround(pointsOf(shape)) : { x, y, width, height };
}

export function bindingTo(elementId: string): object {
  // Release 0.18 reads the focus and the gap, and later ones the other two.
  return { elementId, focus: 0, gap: ARROW_GAP, fixedPoint: [0.5, 0.5], mode: 'orbit' };
}

/** Moves the first point onto its shape. An elbowed arrow keeps its right angles. */
function tieFirst(
  points: Point[],
  arrow: Shape,
  shape: Shape,
  binding: Binding,
  far?: Shape,
): void {
  const [first, second] = points;
  if (!first || !second) return;
  const box = boxOf(shape);
  if (!arrow.elbowed || !binding.fixedPoint) {
    const towards = far && points.length === 2 ? centreOf(boxOf(far)) : second;
    points[0] = edgePoint({ ...box, kind: shape.type }, towards);
    return;
  }
  const [across, down] = binding.fixedPoint;
  const start = { x: box.x + across * box.width, y: box.y + down * box.height };
  const fixed = Math.abs(first.y - second.y) < Math.abs(first.x - second.x) ? 'y' : 'x';
  if (points.length === 2) {
    const middle = centreOf(boxAround(points));
    points.splice(1, 0, middle, middle);
  }
  points.splice(0, 2, start, { ...(points[1] ?? second), [fixed]: start[fixed] });
}

/** Excalidraw reroutes arrows only while a person drags. */
export function route(draft: Draft, arrow: Shape): void {
  const points = pointsOf(arrow);
  const bindings = [arrow.startBinding, arrow.endBinding];
  const ends = bindings.map((binding) => draft.get(binding?.elementId));
  for (const [index, binding] of bindings.entries()) {
    const end = ends[index];
    if (binding && end) tieFirst(points, arrow, end, binding, ends[1 - index]);
    points.reverse();
  }
  const [{ x, y } = arrow] = points;
  const { width, height } = boxAround(points);
  const relative = points.map((point) => [point.x - x, point.y - y]);
  const segments = arrow.elbowed ? { fixedSegments: null } : {};
  draft.update(arrow, { x, y, width, height, points: relative, ...segments });
}
