import type { Object3D, Scene as ThreeScene } from 'three';
import { type Rendered, watchRenderer } from '../watching/three';
import { watched } from '../watching/watched';

const CATCH_MILLISECONDS = 500;

/**
 * For a renderer made before the site was turned on. It keeps each scene that it draws in a WeakMap,
 * and hands itself to that scene's callback. Pages that draw on demand do so when the window resizes.
 */
async function catchRenderer(canvas: Element): Promise<Rendered | undefined> {
  const { get } = WeakMap.prototype;
  const callbacks = new Map<Object3D, Object3D['onAfterRender']>();
  try {
    return await new Promise((resolve) => {
      WeakMap.prototype.get = function (scene: ThreeScene) {
        if (scene?.isScene && !callbacks.has(scene)) {
          const own = scene.onAfterRender;
          callbacks.set(scene, own);
          scene.onAfterRender = (...values) => {
            const [renderer, , camera] = values;
            if (renderer.domElement === canvas) resolve({ renderer, scene, camera, time: 0 });
            Reflect.apply(own, scene, values);
          };
        }
        return get.call(this, scene);
      };
      setTimeout(resolve, CATCH_MILLISECONDS);
      window.dispatchEvent(new Event('resize'));
    });
  } finally {
    WeakMap.prototype.get = get;
    for (const [scene, callback] of callbacks) scene.onAfterRender = callback;
  }
}

/** Two catches at once would each restore the other's patch. */
let catching: Promise<unknown> = Promise.resolve();

export async function reachThree(canvas: Element): Promise<Rendered | undefined> {
  const renderers = watched()?.renderers;
  const known = renderers?.get(canvas);
  if (known || !renderers || !canvas.matches('[data-engine^="three.js"]')) return known;
  const attempt = catching.then(() => catchRenderer(canvas));
  catching = attempt;
  const caught = await attempt;
  if (caught && !renderers.has(canvas)) {
    renderers.set(canvas, caught);
    watchRenderer(caught.renderer, renderers);
  }
  return caught;
}
