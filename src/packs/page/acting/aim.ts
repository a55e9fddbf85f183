import { Refusal } from '../../../action/status';
import { elementAt, isInside } from '../../../page/composed-tree';
import { toViewport } from '../../../page/input/coordinates';
import type { Point, Spot } from '../../../page/input/pointer';
import { covered, reach } from '../../../page/input/reach';

export function pointFrom(x: number | undefined, y: number | undefined): Point | undefined {
  if (x !== undefined && y !== undefined) return { x, y };
  if (x === undefined && y === undefined) return undefined;
  throw new Refusal('INVALID_ARGUMENT', 'Give both x and y, or neither.');
}

export function checkWithin(element: Element, { x, y }: Point): void {
  const { width, height } =
    element instanceof HTMLCanvasElement ? element : element.getBoundingClientRect();
  if (x >= 0 && y >= 0 && x < width && y < height) return;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `(${x}, ${y}) is outside the element, which is ${Math.round(width)} by ${Math.round(height)}.`,
  );
}

/** What lies at a point within an element. Drawing libraries stack several canvases as one. */
export function hitWithin(element: Element, point: Point): Required<Spot> | undefined {
  const place = toViewport(element, point);
  const hit = elementAt(place.x, place.y);
  const isLayer = hit instanceof HTMLCanvasElement && element instanceof HTMLCanvasElement;
  return hit && (isLayer || isInside(hit, element)) ? { ...place, element: hit } : undefined;
}

/** Scrolls to an element, or to a point within it, and returns where the pointer goes. */
export function aimAt(element: Element, point?: Point): Required<Spot> {
  if (!point) return reach(element);
  const direct = hitWithin(element, point);
  if (direct) return direct;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const { x, y } = toViewport(element, point);
  scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
  const spot = hitWithin(element, point);
  if (spot) return spot;
  const place = toViewport(element, point);
  throw covered(element, elementAt(place.x, place.y) ?? document.documentElement);
}
