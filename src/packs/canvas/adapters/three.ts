import type { Box3, Color, Light, Material, Mesh, Object3D } from 'three';
import { scaleFactor } from '../geometry';
import type { Part, Scene, SceneObject, Values } from '../scene';
import { reachThree } from './three-reach';
import { solidLike } from './three-solids';

type Node = Object3D & Partial<Pick<Mesh, 'geometry' | 'material'> & Pick<Light, 'color'>>;
type Painted = Material & { color?: Color };

function colorOf({ material, color }: Node): Color | undefined {
  return (material as Painted | undefined)?.color ?? color;
}

function kindOf({ geometry, type, userData }: Node): string {
  if (userData.kind === 'box' || userData.kind === 'sphere') return userData.kind;
  return (geometry?.type.replace(/(Buffer)?Geometry$/, '') || type).toLowerCase();
}

/** In world units. A group has the extent of its contents, and a light has none. */
function boundsOf(node: Node): Box3 | undefined {
  const { geometry, matrixWorld, children } = node;
  if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
  if (geometry) return geometry.boundingBox?.clone().applyMatrix4(matrixWorld);
  const [first, ...others] = children.flatMap((child) => boundsOf(child) ?? []);
  return first && others.reduce((all, box) => all.union(box), first);
}

function describe(node: Node): SceneObject<Node> {
  node.updateWorldMatrix(true, true);
  const bounds = boundsOf(node);
  const vector = (): Object3D['position'] => node.position.clone();
  const { x, y, z } = bounds?.getCenter(vector()) ?? node.getWorldPosition(vector());
  const size = bounds?.getSize(vector()) ?? { x: 0, y: 0, z: 0 };
  const color = colorOf(node);
  return {
    ...{ key: node, kind: kindOf(node), name: node.name, x, y, z },
    ...{ width: size.x, height: size.y, depth: size.z },
    color: color && `#${color.getHexString()}`,
    lacks: color ? ['text'] : ['text', 'color'],
  };
}

/** Rotation is left out: no edit sets it, and many apps spin whatever is in their scene. */
function partOf(node: Node, index: number): Part {
  const { parent, position, scale, material } = node;
  return {
    fields: {
      position: position.toArray(),
      scale: scale.toArray(),
      color: colorOf(node)?.toArray(),
      material,
    },
    needs: [parent],
    write(fields) {
      // A material that is handed back is shared, and kept its own colour all along.
      if (fields.material) node.material = fields.material as Material;
      const targets = { position, scale, color: fields.material ? undefined : colorOf(node) };
      for (const [name, target] of Object.entries(targets)) {
        if (fields[name]) target?.fromArray(fields[name] as number[]);
      }
      node.updateMatrix();
    },
    drop: () => void node.removeFromParent(),
    revive() {
      if (!parent || node.parent) return;
      parent.add(node);
      parent.children.splice(index, 0, ...parent.children.splice(-1));
    },
  };
}

function resize(node: Node, wanted: Values): void {
  const now = describe(node);
  const { width, height, depth = 0 } = { ...now, ...wanted };
  node.scale.x *= scaleFactor(now.width, width);
  node.scale.y *= scaleFactor(now.height, height);
  node.scale.z *= scaleFactor(now.depth ?? 0, depth);
  node.updateMatrix();
}

function moveTo(node: Node, { x = 0, y = 0, z = 0 }: Values): void {
  const now = describe(node);
  const by = node.position.clone().set(x - now.x, y - now.y, z - (now.z ?? 0));
  if (by.lengthSq() === 0) return;
  const position = node.getWorldPosition(by.clone()).add(by);
  node.position.copy(node.parent?.worldToLocal(position) ?? position);
  node.updateMatrix();
}

export async function openThree(surface: Element): Promise<Scene<Node> | undefined> {
  const rendered = await reachThree(surface);
  if (!rendered) return undefined;
  const { renderer, scene, camera } = rendered;

  const nodes: Node[] = [];
  const users = new Map<unknown, number>();
  scene.traverse((node: Node) => {
    nodes.push(node);
    users.set(node.material, (users.get(node.material) ?? 0) + 1);
  });
  const model = nodes.find(
    (node): node is Mesh =>
      'isMesh' in node &&
      Boolean(colorOf(node)) &&
      'isBufferAttribute' in (node.geometry?.attributes.position ?? {}),
  );

  function paint(node: Node, color: string): void {
    // Recolouring a shared material would recolour every object that uses it.
    const material = node.material as Painted | undefined;
    if (material && (users.get(material) ?? 0) > 1) node.material = material.clone();
    colorOf(node)?.set(color.slice(0, '#rrggbb'.length));
  }

  function change(node: Node, { color, ...wanted }: Values): void {
    const before = describe(node);
    if (color) paint(node, color);
    resize(node, wanted);
    moveTo(node, { ...before, ...wanted });
  }

  function isInScene(node: Object3D | null): boolean {
    return node === scene || (node !== null && isInScene(node.parent));
  }

  return {
    level: 'objects',
    library: 'three.js',
    solid: true,
    kinds: model ? ['box', 'sphere'] : [],
    caveat: 'An app that animates an object may move it back.',
    objects() {
      const listed: Node[] = [];
      scene.traverseVisible((node: Node) => {
        const isNamedGroup = node.name && node !== scene && node.children.length > 0;
        if (node.geometry || node.color || isNamedGroup) listed.push(node);
      });
      return listed.map(describe);
    },
    object: (node) => (isInScene(node) ? describe(node) : undefined),
    add(kind, values) {
      const solid = solidLike(model as Mesh, kind);
      scene.add(solid);
      change(solid, values);
      return solid;
    },
    change,
    remove: (node) => void node.removeFromParent(),
    view: () => undefined,
    locate({ key, x, y, z = 0 }) {
      const point = key.position.clone().set(x, y, z).project(camera);
      const { left, top, width, height } = surface.getBoundingClientRect();
      if (Math.abs(point.z) > 1) return { x: Number.NaN, y: Number.NaN };
      return { x: left + ((1 + point.x) * width) / 2, y: top + ((1 - point.y) * height) / 2 };
    },
    transact(steps) {
      steps();
      // A page that draws on demand has no way to hear of the change.
      renderer.render(scene, camera);
    },
    parts() {
      const parts = new Map<unknown, Part>();
      function collect(node: Node, index: number): void {
        parts.set(node, partOf(node, index));
        node.children.forEach(collect);
      }
      collect(scene, 0);
      return parts;
    },
  };
}
