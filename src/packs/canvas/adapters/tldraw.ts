import { type Box, centreOf, scaleFactor } from '../geometry';
import { channelsOf } from '../legible';
import type { Scene, SceneObject, Values } from '../scene';
import { type Bounds, reachEditor, type Shape, tldrawParts } from './tldraw-editor';

/** tldraw has only these colours. Each is listed with the colours that should come out as it. */
const palette = {
  black: ['#1d1d1d'],
  grey: ['#9fa8b2', '#808080'],
  white: ['#ffffff'],
  red: ['#e03131', '#ff0000', '#8b0000'],
  'light-red': ['#f87777', '#ffc0cb'],
  orange: ['#e16919', '#ffa500'],
  yellow: ['#f1ac4b', '#ffff00'],
  green: ['#099268', '#008000'],
  'light-green': ['#4cb05e', '#90ee90', '#00ff00'],
  blue: ['#4465e9', '#0000ff', '#000080'],
  'light-blue': ['#4ba1f1', '#add8e6', '#00ffff'],
  violet: ['#ae3ec9', '#800080'],
  'light-violet': ['#e085f4'],
};

const GEOMETRIC = ['rectangle', 'ellipse', 'diamond', 'triangle', 'star', 'cloud'];
const TEXT_FIELDS = ['richText', 'text', 'name'];

function nearestColor(color: string): string | undefined {
  const wanted = channelsOf(color);
  const distance = (hex: string): number =>
    Math.hypot(...channelsOf(hex).map((channel, index) => channel - (wanted[index] ?? 0)));
  return Object.entries(palette)
    .map(([name, shades]) => ({ name, distance: Math.min(...shades.map(distance)) }))
    .sort((one, other) => one.distance - other.distance)[0]?.name;
}

function propsOf({ props }: Shape, { text, color }: Values): Record<string, unknown> {
  const field = text === undefined ? undefined : TEXT_FIELDS.find((name) => name in props);
  const paragraphs = text?.split('\n').map((line) => ({
    type: 'paragraph',
    ...(line && { content: [{ type: 'text', text: line }] }),
  }));
  return {
    ...(field && { [field]: field === 'richText' ? { type: 'doc', content: paragraphs } : text }),
    ...(color && { color: nearestColor(color) }),
    ...(color && 'geo' in props && props.fill === 'none' && { fill: 'solid' }),
  };
}

function toBox({ x, y, w, h }: Bounds = { x: 0, y: 0, w: 0, h: 0 }): Box {
  return { x, y, width: w, height: h };
}

export function openTldraw(surface: Element): Scene<string> | undefined {
  const reached = reachEditor(surface);
  if (!reached) return undefined;
  const editor = reached;
  const selected = editor.getShapeAndDescendantIds(editor.getSelectedShapeIds());
  const boxOf = (id: string): Box => toBox(editor.getShapePageBounds(id));

  function describe(shape: Shape): SceneObject<string> {
    const { id, type, props } = shape;
    const bindings = type === 'arrow' ? editor.getBindingsFromShape(id, 'arrow') : [];
    const end = (terminal: string): string | undefined =>
      bindings.find((binding) => binding.props.terminal === terminal)?.toId;
    const { color, geo = type } = props as { color?: string; geo?: string };
    return {
      key: id,
      kind: geo,
      ...boxOf(id),
      text: editor.getShapeUtil(shape).getText(shape),
      // In hex, like every other colour, since `light-blue` is no CSS name.
      color: palette[color as keyof typeof palette]?.[0] ?? color,
      from: end('start'),
      to: end('end'),
      selected: selected.has(id),
      locked: editor.isShapeOrAncestorLocked(id),
      lacks: [
        ...(TEXT_FIELDS.some((field) => field in props) ? [] : (['text'] as const)),
        ...(color ? [] : (['color'] as const)),
      ],
    };
  }

  function change(id: string, values: Values): void {
    const shape = editor.getShape(id);
    if (!shape) return;
    const before = boxOf(id);
    const props = propsOf(shape, values);
    if (Object.keys(props).length > 0) editor.updateShape({ id, type: shape.type, props });
    if ((values.width ?? values.height) !== undefined) {
      const now = boxOf(id);
      const { width, height } = { ...now, ...values };
      editor.resizeShape(id, {
        x: scaleFactor(now.width, width),
        y: scaleFactor(now.height, height),
      });
    }
    // An arrow lies where its ends put it.
    if (shape.type === 'arrow' && editor.getBindingsFromShape(id, 'arrow').length > 0) return;
    const { x, y } = { ...before, ...values };
    const now = boxOf(id);
    if (x !== now.x || y !== now.y) editor.nudgeShapes([id], { x: x - now.x, y: y - now.y });
  }

  function create(type: string, props: object): string {
    const id = `shape:${crypto.getRandomValues(new Uint32Array(3)).join('-')}`;
    editor.createShape({ id, type, props, parentId: editor.getCurrentPageId() });
    return id;
  }

  return {
    level: 'objects',
    library: 'tldraw',
    kinds: [...GEOMETRIC, 'note', 'text'],
    readOnly: editor.getIsReadonly(),
    objects: () =>
      editor
        .getCurrentPageShapesSorted()
        .filter(({ id, type, opacity }) => type !== 'group' && opacity && !editor.isShapeHidden(id))
        .map(describe),
    object(id) {
      const shape = editor.getCurrentPageShapeIds().has(id) ? editor.getShape(id) : undefined;
      return shape && describe(shape);
    },
    add(kind, { width, height, ...values }) {
      const id = GEOMETRIC.includes(kind)
        ? create('geo', { geo: kind, w: width, h: height })
        : create(kind, {});
      change(id, values);
      return id;
    },
    change,
    remove: (id) => editor.deleteShapes([id]),
    connect(from, to, values) {
      const id = create('arrow', {});
      const anchor = { normalizedAnchor: { x: 0.5, y: 0.5 }, isExact: false, isPrecise: false };
      editor.createBindings(
        Object.entries({ start: from, end: to }).map(([terminal, toId]) => ({
          ...{ type: 'arrow', fromId: id, toId },
          props: { terminal, ...anchor },
        })),
      );
      change(id, values);
      return id;
    },
    view: () => toBox(editor.getViewportPageBounds()),
    locate(object) {
      const [point, corner] = [centreOf(object), editor.getViewportPageBounds()];
      const [onScreen, origin] = [editor.pageToScreen(point), editor.pageToScreen(corner)];
      // tldraw's own idea of where it sits in the viewport lags behind scrolling.
      const { left, top } = surface.getBoundingClientRect();
      return { x: left + onScreen.x - origin.x, y: top + onScreen.y - origin.y };
    },
    transact(steps) {
      editor.markHistoryStoppingPoint();
      editor.run(steps);
    },
    parts: () => tldrawParts(editor),
  };
}
