import type { BufferAttribute, BufferGeometry, Mesh } from 'three';

const SPHERE_STEPS = 12;

/** The triangles of a unit cube, or of one whose faces are blown out into a ball. */
function triangles(isRound: boolean): { positions: number[]; normals: number[] } {
  const steps = isRound ? SPHERE_STEPS : 1;
  const positions: number[] = [];
  const normals: number[] = [];
  const corners = [0, 1, 3, 0, 3, 2];
  for (let face = 0; face < 6; face++) {
    const sign = face < 3 ? 1 : -1;
    const turned = (point: number[]): number[] =>
      [...point, ...point].slice(face % 3, (face % 3) + 3);
    for (let cell = 0; cell < steps * steps; cell++) {
      for (const corner of corners) {
        const across = ((cell % steps) + (corner % 2)) / steps - 0.5;
        const up = (Math.floor(cell / steps) + Math.floor(corner / 2)) / steps - 0.5;
        const point = turned([across * sign, up, sign / 2]);
        const outward = point.map((value) => value / Math.hypot(...point));
        positions.push(...(isRound ? outward.map((value) => value / 2) : point));
        normals.push(...(isRound ? outward : turned([0, 0, sign])));
      }
    }
  }
  return { positions, normals };
}

/** The most basic of an object's classes that defines the method. */
function baseClassOf<Instance extends object>(
  instance: Instance,
  method: string,
): new (
  ...values: unknown[]
) => Instance {
  let owner = instance;
  for (let above = instance; above; above = Object.getPrototypeOf(above)) {
    if (Object.hasOwn(above, method)) owner = above;
  }
  return owner.constructor as never;
}

/** The classes are private to the bundle, so they are borrowed from a mesh that is in the scene. */
export function solidLike(model: Mesh, kind: string): Mesh {
  const { positions, normals } = triangles(kind === 'sphere');
  const Attribute = baseClassOf(model.geometry.attributes.position as BufferAttribute, 'setXYZ');
  const geometry: BufferGeometry = new (baseClassOf(model.geometry, 'setAttribute'))();
  geometry.setAttribute('position', new Attribute(new Float32Array(positions), 3));
  geometry.setAttribute('normal', new Attribute(new Float32Array(normals), 3));
  const material = new (model.material.constructor as new () => object)();
  const mesh = new (baseClassOf(model, 'updateMorphTargets'))(geometry, material);
  mesh.userData.kind = kind;
  return mesh;
}
