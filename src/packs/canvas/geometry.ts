export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function centredOn({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function boxAround(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The upright box around a box that a matrix has moved, scaled or turned. */
export function transformBox({ x, y, width, height }: Box, matrix: DOMMatrix): Box {
  const { a, b, c, d, e, f } = matrix;
  const corners = [x, x + width].flatMap((left) =>
    [y, y + height].map((top) => ({ x: a * left + c * top + e, y: b * left + d * top + f })),
  );
  return boxAround(corners);
}

export function overlaps(one: Box, other: Box): boolean {
  return (
    one.x <= other.x + other.width &&
    other.x <= one.x + one.width &&
    one.y <= other.y + other.height &&
    other.y <= one.y + one.height
  );
}

export function contains(box: Box, { x, y }: Point): boolean {
  return overlaps(box, { x, y, width: 0, height: 0 });
}

/** By how much to scale a length. One of no extent, such as a level line's height, stays. */
export function scaleFactor(from: number, to: number): number {
  return from > 0 && to > 0 ? to / from : 1;
}

/** How much larger than its label a shape must be for the label to fit inside. */
export const roomFor: Record<string, number> = { rectangle: 1.2, ellipse: 1.5, diamond: 2.1 };

export const ARROW_GAP = 4;

/** Where an arrow from the centre of a shape towards a point leaves its outline. */
export function edgePoint(shape: Box & { kind: string }, towards: Point): Point {
  const centre = centreOf(shape);
  const dx = towards.x - centre.x;
  const dy = towards.y - centre.y;
  const across = Math.abs(dx) / (shape.width / 2 + ARROW_GAP);
  const down = Math.abs(dy) / (shape.height / 2 + ARROW_GAP);
  let reach = Math.max(across, down);
  if (shape.kind === 'ellipse' || shape.kind === 'circle') reach = Math.hypot(across, down);
  if (shape.kind === 'diamond') reach = across + down;
  return reach === 0 ? centre : { x: centre.x + dx / reach, y: centre.y + dy / reach };
}

/** Drops the noise of floating point. */
export function rounded(value: number, digits = 4): number {
  return Number(value.toFixed(digits));
}
