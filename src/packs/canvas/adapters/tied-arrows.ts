import { type Box, boxAround, centreOf, edgePoint, type Point } from '../geometry';
import type { SceneObject } from '../scene';

const endsByArrow = new WeakMap<object, readonly object[]>();
const arrowsByEnd = new WeakMap<object, readonly object[]>();

type TiedArrows<Node> = {
  tie(arrow: Node, from: Node, to: Node): void;
  endsOf(arrow: Node): readonly Node[] | undefined;
  tiedTo(end: Node): readonly Node[];
};

/** Remembers what each arrow of ours connects, for libraries that have no place to keep it. */
export function tiedArrows<Node extends object>(): TiedArrows<Node> {
  const tiedTo = (end: Node): readonly Node[] => (arrowsByEnd.get(end) ?? []) as Node[];
  return {
    tiedTo,
    endsOf: (arrow) => endsByArrow.get(arrow) as Node[] | undefined,
    tie(arrow, from, to) {
      endsByArrow.set(arrow, [from, to]);
      for (const end of [from, to]) arrowsByEnd.set(end, [...tiedTo(end), arrow]);
    },
  };
}

const HEAD_ANGLE = Math.PI / 7;

/** One open line that draws both the shaft and the head. */
export function arrowOutline(
  from: SceneObject,
  to: SceneObject,
  headLength: number,
): { points: Point[]; box: Box } {
  const start = edgePoint(from, centreOf(to));
  const tip = edgePoint(to, centreOf(from));
  const backwards = Math.atan2(start.y - tip.y, start.x - tip.x);
  const barb = (turn: number): Point => ({
    x: tip.x + headLength * Math.cos(backwards + turn),
    y: tip.y + headLength * Math.sin(backwards + turn),
  });
  const points = [start, tip, barb(HEAD_ANGLE), tip, barb(-HEAD_ANGLE)];
  return { points, box: boxAround(points) };
}
