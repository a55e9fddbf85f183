import { fibersOf } from '../../../page/react-fiber';
import { centreOf, type Point, roomFor, type Size, scaleFactor } from '../geometry';
import type { Scene, SceneObject, Values } from '../scene';
import { bindingTo, boxOf, route } from './excalidraw-arrows';
import { type App, Draft, type Shape } from './excalidraw-draft';

const FILLED = ['rectangle', 'ellipse', 'diamond'];
const LABELLED = [...FILLED, 'arrow'];
const fontNames: Record<number, string> = {
  1: 'Virgil',
  5: 'Excalifont',
  6: 'Nunito',
  7: 'Lilita One',
  8: 'Comic Shanns',
};

/** Scripts that use no spaces wrap anywhere, so a longer run than this is not one word. */
const LONGEST_WORD = 20;
const LABEL_PADDING = 12;

function widestWord(text: string, { fontSize, fontFamily = 0 }: Shape): number {
  const pen = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.font = `${fontSize}px "${fontNames[fontFamily]}", sans-serif`;
  const widths = text.split(/\s/).map((word) => pen.measureText(word.slice(0, LONGEST_WORD)).width);
  return Math.max(...widths) + LABEL_PADDING;
}

function reach(surface: Element): App | undefined {
  if (!surface.matches('.excalidraw')) return undefined;
  return fibersOf(surface)
    .map(({ stateNode }) => stateNode as App | null)
    .find((node): node is App => Boolean(node?.syncActionResult && node.scene));
}

export function openExcalidraw(surface: Element): Scene<string> | undefined {
  const app = reach(surface);
  if (!app) return undefined;
  const { state } = app;
  const draft = new Draft(app);

  const latest = (shape: Shape): Shape => draft.get(shape.id) ?? shape;
  const tiedTo = (shape: Shape, type: string): Shape[] =>
    (latest(shape).boundElements ?? []).flatMap((tied) =>
      tied.type === type ? (draft.get(tied.id) ?? []) : [],
    );

  function tie(shape: Shape, { id, type }: Shape): void {
    draft.update(shape, { boundElements: [...(latest(shape).boundElements ?? []), { id, type }] });
  }

  function describe(shape: Shape): SceneObject<string> {
    const { id, type, backgroundColor, strokeColor } = shape;
    return {
      key: id,
      kind: type,
      name: shape.name ?? undefined,
      ...boxOf(shape),
      text: (tiedTo(shape, 'text')[0] ?? shape).originalText,
      color:
        FILLED.includes(type) && backgroundColor !== 'transparent' ? backgroundColor : strokeColor,
      from: draft.get(shape.startBinding?.elementId)?.id,
      to: draft.get(shape.endBinding?.elementId)?.id,
      selected: state.selectedElementIds[id],
      locked: shape.locked,
      lacks: type === 'text' || LABELLED.includes(type) ? [] : ['text'],
    };
  }

  function createText(container?: Shape): Shape {
    return draft.create('text', {
      ...{ text: '', originalText: '', autoResize: true, lineHeight: 1.25 },
      ...{ fontSize: state.currentItemFontSize, fontFamily: state.currentItemFontFamily },
      textAlign: container ? 'center' : 'left',
      verticalAlign: container ? 'middle' : 'top',
      containerId: container?.id ?? null,
      frameId: container?.frameId ?? null,
    });
  }

  function remove(shape: Shape): void {
    for (const label of tiedTo(shape, 'text')) draft.update(label, { isDeleted: true });
    for (const arrow of tiedTo(shape, 'arrow')) {
      for (const end of ['startBinding', 'endBinding'] as const) {
        if (arrow[end]?.elementId === shape.id) draft.update(arrow, { [end]: null });
      }
    }
    const holders = [shape.containerId, shape.startBinding?.elementId, shape.endBinding?.elementId];
    for (const holder of holders.flatMap((id) => draft.get(id) ?? [])) {
      const boundElements = holder.boundElements?.filter(({ id }) => id !== shape.id);
      draft.update(holder, { boundElements });
    }
    for (const member of membersOf(shape)) draft.update(member, { frameId: null });
    draft.update(shape, { isDeleted: true });
  }

  function membersOf({ id, type }: Shape): Shape[] {
    return type.endsWith('frame') ? draft.all().filter(({ frameId }) => frameId === id) : [];
  }

  function setText(shape: Shape, text: string): void {
    let [label] = shape.type === 'text' ? [shape] : tiedTo(shape, 'text');
    if (label && !text) remove(label);
    if (!text) return;
    if (!label) {
      label = createText(shape);
      tie(shape, label);
    }
    draft.update(label, { text, originalText: text });
    // Excalidraw would sooner break a word than widen its shape.
    const width = Math.ceil(widestWord(text, label) * (roomFor[shape.type] ?? 0));
    if (width > shape.width) draft.update(shape, { width });
  }

  function resize(shape: Shape, { width, height }: Size): void {
    const [across, down] = [scaleFactor(shape.width, width), scaleFactor(shape.height, height)];
    draft.update(shape, {
      width: shape.width * across,
      height: shape.height * down,
      ...(shape.points && { points: shape.points.map(([x, y]) => [x * across, y * down]) }),
      ...(shape.type === 'text' && { autoResize: false }),
    });
  }

  function moveTo(shape: Shape, { x, y }: Point): void {
    const now = boxOf(shape);
    const members = membersOf(shape).filter(({ containerId }) => !containerId);
    const moving = [shape, ...members];
    if (x !== now.x || y !== now.y) {
      for (const one of moving.flatMap((one) => [one, ...tiedTo(one, 'text')])) {
        draft.update(one, { x: one.x + x - now.x, y: one.y + y - now.y });
      }
    }
    for (const arrow of moving.flatMap((one) => tiedTo(one, 'arrow'))) route(draft, arrow);
  }

  function change(shape: Shape, { text, color, ...wanted }: Values): void {
    const before = boxOf(shape);
    const paint = FILLED.includes(shape.type) ? 'backgroundColor' : 'strokeColor';
    if (color !== undefined) draft.update(shape, { [paint]: color });
    if (text !== undefined) setText(shape, text);
    const isResized = (wanted.width ?? wanted.height) !== undefined;
    if (isResized) resize(shape, { ...before, ...wanted });
    const [label] = shape.type === 'text' ? [shape] : tiedTo(shape, 'text');
    if (label && (isResized || text !== undefined)) draft.layOut(label);
    const moves = isResized || (text ?? wanted.x ?? wanted.y) !== undefined;
    if (moves) moveTo(latest(shape), { ...before, ...wanted });
  }

  /** Keys come from this adapter and are checked before each step. */
  const shapeOf = (id: string): Shape => draft.get(id) as Shape;

  return {
    level: 'objects',
    library: 'Excalidraw',
    kinds: [...FILLED, 'text'],
    readOnly: state.viewModeEnabled,
    objects: () =>
      draft
        .all()
        .filter(({ containerId, opacity }) => !draft.get(containerId) && opacity > 0)
        .map(describe),
    object: (id) => draft.get(id) && describe(shapeOf(id)),
    add(kind, { width, height, ...values }) {
      const shape = kind === 'text' ? createText() : draft.create(kind, { width, height });
      change(shape, values);
      return shape.id;
    },
    change: (id, values) => change(shapeOf(id), values),
    remove: (id) => remove(shapeOf(id)),
    connect(from, to, values) {
      const arrow = draft.create('arrow', {
        points: Array.from({ length: 2 }, () => [0, 0]),
        ...{ startBinding: bindingTo(from), endBinding: bindingTo(to), lastCommittedPoint: null },
        ...{ startArrowhead: null, endArrowhead: 'arrow', elbowed: false },
      });
      for (const end of [from, to]) tie(shapeOf(end), arrow);
      route(draft, arrow);
      change(latest(arrow), values);
      return arrow.id;
    },
    backdrop: () => state.viewBackgroundColor,
    view: () => ({
      x: -state.scrollX,
      y: -state.scrollY,
      width: state.width / state.zoom.value,
      height: state.height / state.zoom.value,
    }),
    locate(object) {
      const { x, y } = centreOf(object);
      const { left, top } = surface.getBoundingClientRect();
      const zoom = state.zoom.value;
      return { x: left + (x + state.scrollX) * zoom, y: top + (y + state.scrollY) * zoom };
    },
    // Text that is measured before its font arrives is clipped afterwards.
    load: (text) =>
      Promise.allSettled([
        document.fonts.load(`1em "${fontNames[state.currentItemFontFamily]}"`, text),
      ]),
    transact(steps) {
      steps();
      draft.flush();
      app.syncActionResult({ captureUpdate: 'IMMEDIATELY' });
    },
    parts: () => draft.parts(),
  };
}
