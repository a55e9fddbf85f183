import Konva from 'konva';
import { element } from './element';

// This page serves no actions. Siterig reaches the board through Konva, as it would on any site.

const BOARD = { width: 1000, height: 520 };
const NOTE = { width: 160, height: 80 };

function createNote(text: string, fill: string, x: number, y: number): Konva.Group {
  const shadow = { shadowOpacity: 0.15, shadowBlur: 10, shadowOffsetY: 3 };
  return new Konva.Group({ x, y, draggable: true }).add(
    new Konva.Rect({ ...NOTE, ...shadow, fill, cornerRadius: 10 }),
    new Konva.Text({ ...NOTE, text, fontSize: 18, align: 'center', verticalAlign: 'middle' }),
  );
}

const container = element<HTMLDivElement>('#board');
const removeButton = element<HTMLButtonElement>('#remove-selected');
const stage = new Konva.Stage({ container, ...BOARD });
const selection = new Konva.Transformer({ rotateEnabled: false, padding: 4 });
const layer = new Konva.Layer().add(
  createNote('Sketch', '#ffe58f', 90, 90),
  createNote('Shape', '#a5d8ff', 340, 300),
  createNote('Fire', '#ffc2c2', 520, 60),
  createNote('Glaze', '#b2f2bb', 750, 250),
  selection,
);
stage.add(layer);

function select(nodes: Konva.Node[]): void {
  selection.nodes(nodes).moveToTop();
  removeButton.disabled = nodes.length === 0;
}
select([]);

stage.on('click tap', ({ target }) => {
  const picked = layer.children.find(
    (node) => node === target || (node instanceof Konva.Group && node.isAncestorOf(target)),
  );
  if (picked === selection) return;
  const others = selection.nodes().filter((node) => node !== picked);
  const wasSelected = others.length < selection.nodes().length;
  select(picked ? others.concat(wasSelected ? [] : picked) : []);
});

element('#add-note').addEventListener('click', () => {
  const count = layer.children.length;
  const note = createNote(`Note ${count}`, '#e5d4ff', 40 + (count % 8) * 30, 400);
  layer.add(note);
  select([note]);
});

removeButton.addEventListener('click', () => {
  for (const node of selection.nodes()) node.remove();
  select([]);
});

new ResizeObserver(() => {
  const scale = container.clientWidth / BOARD.width;
  stage.size({ width: container.clientWidth, height: BOARD.height * scale });
  stage.scale({ x: scale, y: scale });
}).observe(container);
