import type { Editable, Scene, SceneObject } from '../scene';

/** Takes the same steps as the scene and keeps them to itself, so that a plan changes nothing. */
export function rehearsalOf(scene: Scene): Editable {
  const altered = new Map<unknown, SceneObject | undefined>();

  function object(key: unknown): SceneObject | undefined {
    return altered.has(key) ? altered.get(key) : scene.object(key);
  }

  function create(values: Omit<SceneObject, 'key'>): unknown {
    const key = {};
    altered.set(key, { ...values, key });
    return key;
  }

  return {
    object,
    add: (kind, values) => create({ kind, z: 0, ...values }),
    connect: (from, to, values) =>
      create({ kind: 'arrow', from, to, x: 0, y: 0, width: 0, height: 0, ...values }),
    change(key, values) {
      const current = object(key);
      altered.set(key, current && { ...current, ...values });
    },
    remove(key) {
      altered.set(key, undefined);
    },
  };
}
