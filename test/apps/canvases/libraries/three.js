import * as THREE from 'three';

/** Lets three.js run where a browser has no WebGL. It draws nothing. */
function inertContext(canvas) {
  const answers = {
    getParameter: (name) => (name === WebGL2RenderingContext.VERSION ? 'WebGL 2' : 16),
    getShaderPrecisionFormat: () => ({ precision: 23 }),
    getProgramParameter: (_, name) => (name === WebGL2RenderingContext.LINK_STATUS ? true : 0),
    getProgramInfoLog: () => '',
    getShaderInfoLog: () => '',
    getExtension: () => null,
    getSupportedExtensions: () => [],
  };
  const constants = { canvas, ...WebGL2RenderingContext };
  return new Proxy(constants, { get: (_, name) => constants[name] ?? answers[name] ?? Object });
}

export function mount(box, shapes, onDraw) {
  const canvas = box.appendChild(document.createElement('canvas'));
  const context = canvas.getContext('webgl2') ?? inertContext(canvas);
  const renderer = new THREE.WebGLRenderer({ canvas, context });
  renderer.setSize(760, 480);
  const scene = new THREE.Scene();
  const camera = new THREE.OrthographicCamera(0, 760, 480, 0, -500, 500);
  const materials = {};
  for (const { kind, x, y, width, height, text, color } of shapes) {
    if (text) continue;
    const geometry =
      kind === 'ellipse'
        ? new THREE.SphereGeometry(width / 2)
        : new THREE.BoxGeometry(width, height, 10);
    materials[color] ??= new THREE.MeshBasicMaterial({ color });
    const mesh = new THREE.Mesh(geometry, materials[color]);
    mesh.position.set(x, y, 0);
    scene.add(mesh);
  }
  // On demand, and so never again unless something asks.
  const draw = () => renderer.render(scene, camera);
  draw();
  addEventListener('resize', draw);
  scene.onBeforeRender = onDraw;
  const colorOf = (mesh) => `#${mesh.material.color.getHexString()}`;
  let selected = [];
  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    const ray = new THREE.Raycaster(
      new THREE.Vector3(offsetX, 480 - offsetY, 400),
      new THREE.Vector3(0, 0, -1),
    );
    selected = ray
      .intersectObjects(scene.children)
      .slice(0, 1)
      .map(({ object }) => colorOf(object));
  });
  const shapesNow = () =>
    scene.children.map((mesh) => {
      const size = new THREE.Box3().setFromObject(mesh).getSize(new THREE.Vector3());
      return {
        ...mesh.position,
        width: size.x,
        height: size.y,
        depth: size.z,
        color: colorOf(mesh),
      };
    });
  return {
    shapes: shapesNow,
    saved: shapesNow,
    move: (color, dx) => void scene.children.find((mesh) => colorOf(mesh) === color).translateX(dx),
    selected: () => selected,
  };
}
