import { centredOn, centreOf, transformBox } from '../geometry';
import { pageBackdropOf } from '../legible';
import type { Scene } from '../scene';
import { catchInstance } from './catch-instance';
import { fabricParts } from './fabric-parts';
import type { FabricCanvas, FabricClass, FabricObject } from './fabric-types';
import { asLabelled, diamondPoints, sceneOfDrawing } from './figures';

const OUTLINE = { stroke: '#1e1e1e', strokeWidth: 2, strokeUniform: true };
const kindsByType: Record<string, string> = { rect: 'rectangle' };

const isText = (object: FabricObject): boolean => object.text !== undefined;
const isShown = (object: FabricObject): boolean => Boolean(object.visible && object.opacity);
const paintOf = ({ fill, stroke, type }: FabricObject): string =>
  stroke && (!fill || type === 'line') ? 'stroke' : 'fill';

function reach(surface: Element): FabricCanvas | undefined {
  const upper = surface.querySelector(':scope > [data-fabric="top"]');
  if (!upper) return undefined;
  // Fabric looks listeners up in a plain object, so for a moment every canvas inherits one.
  Object.defineProperty(Object.prototype, 'dragleave', { value: [() => {}], configurable: true });
  try {
    return catchInstance<FabricCanvas>(
      (candidate) => 'getActiveObjects' in candidate && candidate.upperCanvasEl === upper,
      () => upper.dispatchEvent(new DragEvent('dragleave', { clientX: -1, clientY: -1 })),
    );
  } finally {
    Reflect.deleteProperty(Object.prototype, 'dragleave');
  }
}

const samples = {
  Rect: {},
  Ellipse: {},
  Polygon: { points: [] },
  Polyline: { points: [] },
  IText: { text: '', styles: [] },
  Group: { objects: [] },
};

type Classes = Record<keyof typeof samples, FabricClass>;

const classesByCanvas = new WeakMap<FabricCanvas, Classes>();

/** The classes are private to the bundle, but a spare canvas will load one object of each. */
async function loadClasses(canvas: FabricCanvas): Promise<void> {
  if (classesByCanvas.has(canvas)) return;
  const spare = canvas.cloneWithoutData();
  const objects = Object.entries(samples).map(([type, fields]) => ({ type, ...fields }));
  await spare.loadFromJSON({ objects });
  const classes = spare.getObjects().map((made, index) => [objects[index]?.type, made.constructor]);
  classesByCanvas.set(canvas, Object.fromEntries(classes));
  void spare.dispose();
}

export function openFabric(surface: Element): Scene<FabricObject> | undefined {
  const canvas = reach(surface);
  if (!canvas) return undefined;

  const selected = new Set(canvas.getActiveObjects());
  const touched = new Set<FabricObject>();
  const toCanvas = (): DOMMatrix => new DOMMatrix(canvas.viewportTransform);

  function touch(object: FabricObject): void {
    object.setCoords();
    object.parent?.set({ dirty: true });
    touched.add(object.parent ?? object);
  }

  function set(object: FabricObject, fields: Record<string, unknown>): void {
    object.set(fields);
    touch(object);
  }

  const make = (type: keyof Classes, ...values: unknown[]): FabricObject =>
    new (classesByCanvas.get(canvas) as Classes)[type](...values);

  return sceneOfDrawing<FabricObject>({
    library: 'Fabric',
    kinds: ['rectangle', 'ellipse', 'diamond', 'text'],
    load: () => loadClasses(canvas),
    nodes: () => canvas.getObjects().filter(isShown),
    figureOf(object) {
      if (object.canvas !== canvas) return undefined;
      return asLabelled(object.getObjects?.().filter(isShown) ?? [], isText) ?? { body: object };
    },
    traitsOf: (object) => ({
      name: [object.name, object.id].find((name) => typeof name === 'string'),
      selected: selected.has(object),
      locked: Boolean(object.lockMovementX && object.lockMovementY),
    }),
    kindOf: (body) =>
      isText(body) ? 'text' : body.isDiamond ? 'diamond' : (kindsByType[body.type] ?? body.type),
    boxOf: (object) =>
      transformBox(centredOn({ x: 0, y: 0 }, object), new DOMMatrix(object.calcTransformMatrix())),
    textOf: ({ text }) => text,
    colorOf(object) {
      if (object.type === 'image' || object.getObjects) return undefined;
      const paint = object[paintOf(object)];
      return typeof paint === 'string' ? paint : '';
    },
    setText: (object, text) => set(object, { text }),
    setColor: (object, color) => set(object, { [paintOf(object)]: color }),
    setPoints(line, points) {
      set(line, { points });
      line.setBoundingBox?.();
    },
    shift(object, by) {
      object.setXY(object.getCenterPoint().add(by), 'center', 'center');
      object.parent?.triggerLayout?.();
      touch(object);
    },
    stretch(object, by) {
      set(object, { scaleX: object.scaleX * by.x, scaleY: object.scaleY * by.y });
      object.parent?.triggerLayout?.();
    },
    makeShape(kind, { width, height }, color) {
      const style = { ...OUTLINE, fill: color };
      if (kind === 'rectangle') return make('Rect', { ...style, width, height });
      if (kind === 'ellipse') return make('Ellipse', { ...style, rx: width / 2, ry: height / 2 });
      if (kind === 'arrow') return make('Polyline', [], { ...OUTLINE, fill: '', stroke: color });
      return make('Polygon', diamondPoints({ width, height }), { ...style, isDiamond: true });
    },
    makeText: (text, fontSize, fill) =>
      make('IText', text, { fontSize, fill, fontFamily: 'sans-serif', textAlign: 'center' }),
    makeGroup: (body, label) => make('Group', [body, label]),
    attach: (object) => canvas.add(object),
    remove: (object) => canvas.remove(object),
    onDrag(object, follow) {
      for (const event of ['moving', 'scaling']) object.on(event, follow);
    },
    backdrop: () =>
      canvas.backgroundImage ? undefined : canvas.backgroundColor || pageBackdropOf(surface),
    view: () =>
      transformBox(
        { x: 0, y: 0, width: canvas.width, height: canvas.height },
        toCanvas().inverse(),
      ),
    locate(object) {
      const { x, y } = toCanvas().transformPoint(centreOf(object));
      const { left, top, width, height } = canvas.upperCanvasEl.getBoundingClientRect();
      return { x: left + (x * width) / canvas.width, y: top + (y * height) / canvas.height };
    },
    transact(steps) {
      // A selection of several holds its members in coordinates of its own until it is let go.
      const members = canvas.getActiveObjects();
      const Selection =
        members.length > 1 && (canvas.getActiveObject()?.constructor as FabricClass);
      if (Selection) canvas.discardActiveObject();
      touched.clear();
      steps();
      const kept = members.filter((member) => member.canvas === canvas);
      canvas.requestRenderAll();
      for (const target of touched) {
        if (target.canvas !== canvas || target.parent) continue;
        target.setCoords();
        canvas.fire('object:modified', { target });
        target.fire('modified', { target });
      }
      if (Selection && kept.length > 0) canvas.setActiveObject(new Selection(kept, { canvas }));
    },
    parts: () => fabricParts(canvas, touch),
  });
}
