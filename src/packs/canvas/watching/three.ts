import type { Camera, Object3D, WebGLRenderer } from 'three';

export type Rendered = { renderer: WebGLRenderer; scene: Object3D; camera: Camera; time: number };

/** What each canvas last showed. */
export type Renderers = WeakMap<Element, Rendered>;

/** A scene drawn within this time of another is an overlay or a pass of the same picture. */
const SAME_PICTURE_MILLISECONDS = 200;

export function watchRenderer(renderer: WebGLRenderer, renderers: Renderers): void {
  const { render } = renderer;
  renderer.render = function (scene, camera) {
    const last = renderers.get(renderer.domElement);
    const time = performance.now();
    const isMain =
      !last ||
      last.scene === scene ||
      time - last.time > SAME_PICTURE_MILLISECONDS ||
      scene.children.length > last.scene.children.length;
    if (isMain && 'isScene' in scene) {
      renderers.set(renderer.domElement, { renderer, scene, camera, time });
    }
    return render.call(this, scene, camera);
  };
}

/** three.js announces each renderer to its developer tools, if they are there when it is made. */
export function watchThree(renderers: Renderers): void {
  const page = window as { __THREE_DEVTOOLS__?: EventTarget };
  page.__THREE_DEVTOOLS__ ??= new EventTarget();
  page.__THREE_DEVTOOLS__.addEventListener('observe', (event) => {
    const { detail } = event as CustomEvent;
    if (detail?.domElement && detail.render) watchRenderer(detail, renderers);
  });
}
