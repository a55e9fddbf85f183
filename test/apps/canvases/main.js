// ?library=konva&boards=2&extra=5000 mounts each board in a box of its own. A library's objects stay
// in closures: a box gets only `board`, the functions through which a test plays the person and
// reads the library's own state.
const libraries = import.meta.glob('./libraries/*.js');
const options = new URLSearchParams(location.search);
const { mount } = await libraries[`./libraries/${options.get('library')}.js`]();

const shapes = [
  { kind: 'rectangle', x: 240, y: 120, width: 100, height: 60, color: '#e03131' },
  { kind: 'rectangle', x: 520, y: 200, width: 120, height: 60, color: '#4465e9' },
  { kind: 'ellipse', x: 300, y: 300, width: 80, height: 80, color: '#099268' },
  { kind: 'text', x: 520, y: 110, text: 'Hello', color: '#1d1d1d' },
];
const extra = Array.from({ length: Number(options.get('extra')) }, (_, index) => ({
  kind: 'rectangle',
  x: 5 + (index % 100) * 7,
  y: 5 + Math.floor(index / 100) * 9,
  width: 5,
  height: 5,
  color: '#9fa8b2',
}));

for (let index = 0; index < Number(options.get('boards') ?? 1); index++) {
  const box = document.body.appendChild(document.createElement('section'));
  box.style.cssText = 'position: relative; width: 760px; height: 480px';
  let changes = 0;
  const board = await mount(box, [...shapes, ...extra], () => changes++, options);
  box.board = { ...board, changes: () => changes };
}
document.body.dataset.ready = 'true';
