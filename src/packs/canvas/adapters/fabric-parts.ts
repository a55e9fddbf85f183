import { type Point, rounded } from '../geometry';
import type { Part } from '../scene';
import type { FabricCanvas, FabricObject } from './fabric-types';

const FIELDS = (
  'width height scaleX scaleY angle skewX skewY flipX flipY fill stroke strokeWidth opacity ' +
  'visible text fontSize fontFamily fontWeight points pathOffset'
).split(' ');

/** `left` and `top` will not do: they turn relative while the person has several objects selected. */
function centreOf(object: FabricObject): Point {
  const { x, y } = object.parent ? object.getRelativeCenterPoint() : object.getCenterPoint();
  return { x: rounded(x, 6), y: rounded(y, 6) };
}

export function fabricParts(
  canvas: FabricCanvas,
  touch: (object: FabricObject) => void,
): Map<unknown, Part> {
  const parts = new Map<unknown, Part>();

  function collect(object: FabricObject, index: number): void {
    const { parent } = object;
    const fields = Object.fromEntries(FIELDS.map((name) => [name, object[name]]));
    parts.set(object, {
      fields: { ...fields, centre: centreOf(object) },
      needs: parent && [parent],
      write({ centre = centreOf(object), ...others }) {
        object.set(others);
        const now = object.getRelativeCenterPoint();
        const { x, y } = centre as Point;
        object.setPositionByOrigin(now.add({ x: x - now.x, y: y - now.y }), 'center', 'center');
        touch(object);
      },
      // A group leaves and returns whole.
      drop: () => void (parent || canvas.remove(object)),
      revive: () => void (parent || canvas.insertAt(index, object)),
    });
    object.getObjects?.().forEach(collect);
  }

  canvas.getObjects().forEach(collect);
  return parts;
}
