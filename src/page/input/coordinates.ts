import type { Point } from './pointer';

/**
 * Turns a point within an element into one of the viewport. Within a canvas it counts the pixels of
 * the bitmap, however CSS has scaled it; within anything else, CSS pixels from the top left corner.
 */
export function toViewport(element: Element, { x, y }: Point): Point {
  const box = element.getBoundingClientRect();
  if (!(element instanceof HTMLCanvasElement)) return { x: box.left + x, y: box.top + y };
  const style = getComputedStyle(element);
  const padding = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const width = element.clientWidth - padding('left') - padding('right');
  const height = element.clientHeight - padding('top') - padding('bottom');
  const left = element.clientLeft + padding('left') + (x * width) / element.width;
  const top = element.clientTop + padding('top') + (y * height) / element.height;
  return {
    x: box.left + (left * box.width) / element.offsetWidth,
    y: box.top + (top * box.height) / element.offsetHeight,
  };
}
