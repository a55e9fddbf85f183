import {
  AmbientLight,
  type BufferGeometry,
  CircleGeometry,
  DirectionalLight,
  GridHelper,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { SVGRenderer } from 'three/addons/renderers/SVGRenderer.js';
import { type Blob, blobs, bounds, watchScene } from './scene';

const FLOOR_HEIGHT = -1;

/** Without WebGL the same scene is drawn as SVG, which has no gamma and so needs less light. */
function createRenderer(): { renderer: WebGLRenderer | SVGRenderer; ambient: number; sun: number } {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2');
  if (!context) return { renderer: new SVGRenderer(), ambient: 0x999999, sun: 0.8 };
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  renderer.setPixelRatio(devicePixelRatio);
  return { renderer, ambient: 0xffffff, sun: 2.6 };
}

function lumpySphere({ id, radius }: Blob): BufferGeometry {
  const geometry = new SphereGeometry(radius, 32, 20);
  const positions = geometry.getAttribute('position');
  const point = new Vector3();
  for (let index = 0; index < positions.count; index++) {
    const { x, y, z } = point.fromBufferAttribute(positions, index);
    point.multiplyScalar(1 + 0.07 * Math.sin(3 * x + id) * Math.cos(3 * y + 2 * z + id));
    positions.setXYZ(index, point.x, point.y, point.z);
  }
  return geometry;
}

function addBlob(scene: Scene, blob: Blob): void {
  const body = new Mesh(lumpySphere(blob), new MeshPhongMaterial({ shininess: 40 }));
  const number = Object.assign(document.createElement('b'), { textContent: blob.id });
  const shadow = new Mesh(
    new CircleGeometry(blob.radius * 0.85, 32).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.16 }),
  );
  scene.add(body.add(new CSS2DObject(number)), shadow);
  watchScene(() => {
    body.position.set(blob.x, blob.y, blob.z);
    body.material.color.set(blob.color);
    shadow.position.set(blob.x, FLOOR_HEIGHT + 0.01, blob.z);
  });
}

function createFloor(): GridHelper {
  const side = 2 * bounds.x.most + 2;
  const floor = new GridHelper(side, side);
  floor.position.y = FLOOR_HEIGHT;
  floor.material.setValues({
    color: 0x8a90a6,
    vertexColors: false,
    transparent: true,
    opacity: 0.3,
  });
  return floor;
}

/** Draws only when the scene, the camera or the size has changed. */
export function showView(stage: HTMLElement): void {
  const { renderer, ambient, sun } = createRenderer();
  const numbers = new CSS2DRenderer();
  for (const { domElement } of [renderer, numbers]) {
    // The table says the same in words.
    domElement.ariaHidden = 'true';
    stage.append(domElement);
  }

  const light = new DirectionalLight(0xffffff, sun);
  light.position.set(-4, 9, 8);
  const scene = new Scene().add(new AmbientLight(ambient), light, createFloor());
  for (const blob of blobs) addBlob(scene, blob);

  const camera = new PerspectiveCamera(38);
  camera.position.set(0, 6, 14);
  const controls = new OrbitControls(camera, stage);
  controls.target.set(0, 1.6, 0);
  controls.enableZoom = false;
  controls.update();
  controls.listenToKeyEvents(stage);

  function draw(): void {
    renderer.render(scene, camera);
    numbers.render(scene, camera);
  }
  controls.addEventListener('change', draw);
  watchScene(draw);
  new ResizeObserver(() => {
    const { clientWidth, clientHeight } = stage;
    camera.aspect = clientWidth / clientHeight;
    camera.updateProjectionMatrix();
    renderer.setSize(clientWidth, clientHeight);
    numbers.setSize(clientWidth, clientHeight);
    draw();
  }).observe(stage);
}
