import type Konva from 'konva';
import { centreOf, type Point, transformBox } from '../geometry';
import { pageBackdropOf } from '../legible';
import type { Part, Scene } from '../scene';
import { asLabelled, diamondPoints, type Figure, sceneOfDrawing } from './figures';

type Node = Konva.Node;

/** Konva has no change event. Apps save their state at the end of a drag or a transform. */
type Touched = Record<'dragend' | 'transformend', Set<Node>>;

const kindsByClass: Record<string, string> = { Rect: 'rectangle' };
const OUTLINE = { stroke: '#1e1e1e', strokeWidth: 2, strokeScaleEnabled: false };

const isText = (node: Node): boolean => node.getClassName() === 'Text';
const isTransformer = (node: Node): boolean => node.getClassName() === 'Transformer';
const flat = (points: Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);
const paintOf = (node: Node): string => (node.attrs.fill || !node.attrs.stroke ? 'fill' : 'stroke');

function childrenOf(node: Node): Node[] {
  return ((node as Konva.Container).children ?? []).filter((child) => !isTransformer(child));
}

function labelledOf(node: Node): Figure<Node> | undefined {
  const figure = node.nodeType === 'Group' ? asLabelled(childrenOf(node), isText) : undefined;
  return figure?.body.nodeType === 'Shape' && figure.label?.isVisible() ? figure : undefined;
}

/** A group that can be dragged is listed, and so is what it holds. */
function listed(node: Node): Node[] {
  if (!node.visible() || node.opacity() === 0) return [];
  if (node.nodeType === 'Shape' || labelledOf(node)) return [node];
  const inner = childrenOf(node).flatMap(listed);
  return node.nodeType === 'Group' && node.draggable() ? [node, ...inner] : inner;
}

function partOf(node: Node, touched: Touched): Part {
  const { parent, index } = node;
  return {
    fields: { ...node.attrs, points: node.attrs.points?.slice() },
    needs: [parent],
    write(fields) {
      for (const [name, value] of Object.entries(fields)) node.setAttr(name, value);
      if ('x' in fields || 'y' in fields) touched.dragend.add(node);
      if ('scaleX' in fields || 'scaleY' in fields) touched.transformend.add(node);
    },
    drop: () => void node.remove(),
    revive() {
      if (!parent || node.parent) return;
      parent.add(node);
      node.zIndex(Math.min(index, parent.children.length - 1));
    },
  };
}

/** Konva puts itself on the window, bundled or not, and keeps a list of its stages there. */
export function openKonva(surface: Element): Scene<Node> | undefined {
  const library = (window as { Konva?: typeof Konva }).Konva;
  const stage = library?.stages?.find(({ content }) => content === surface);
  if (!library || !stage) return undefined;

  const transformers = stage.find<Konva.Transformer>(isTransformer);
  const selected = new Set(transformers.flatMap((transformer) => transformer.nodes()));
  const layers = stage.getLayers().filter((layer) => layer.visible() && layer.listening());
  const home = layers.findLast((layer) => childrenOf(layer).length > 0) ?? layers.at(-1);
  const touched: Touched = { dragend: new Set(), transformend: new Set() };
  const toStage = (): DOMMatrix => new DOMMatrix(stage.getTransform().getMatrix());

  function put(node: Konva.Shape | Konva.Group): Node {
    home?.add(node);
    return node;
  }

  const classes = { rectangle: 'Rect', ellipse: 'Ellipse', diamond: 'Line', text: 'Text' };
  return sceneOfDrawing<Node>({
    library: 'Konva',
    // A page may bundle only the shapes that it uses.
    kinds: Object.entries(classes).flatMap(([kind, name]) => (home && name in library ? kind : [])),
    nodes: () => listed(stage),
    figureOf: (node) =>
      node.getStage() === stage ? (labelledOf(node) ?? { body: node }) : undefined,
    traitsOf: (node) => ({ name: node.id() || node.name(), selected: selected.has(node) }),
    kindOf: (body) =>
      body.name() === 'diamond'
        ? 'diamond'
        : (kindsByClass[body.getClassName()] ?? body.getClassName().toLowerCase()),
    boxOf: (node) => node.getClientRect({ relativeTo: stage, skipStroke: true, skipShadow: true }),
    textOf: (node) => (isText(node) ? node.getAttr('text') : undefined),
    colorOf(node) {
      if (node.nodeType !== 'Shape') return undefined;
      const paint = node.attrs[paintOf(node)];
      return typeof paint === 'string' ? paint : '';
    },
    setText: (node, text) => void node.setAttr('text', text),
    setColor: (node, color) => void node.setAttr(paintOf(node), color),
    setPoints: (line, points) => void line.setAttr('points', flat(points)),
    shift(node, by) {
      const toParent = node.parent?.getAbsoluteTransform(stage).copy().invert();
      const [origin, end] = [{ x: 0, y: 0 }, by].map((point) => toParent?.point(point));
      if (origin && end) node.move({ x: end.x - origin.x, y: end.y - origin.y });
      touched.dragend.add(node);
    },
    stretch(node, by) {
      node.scale({ x: node.scaleX() * by.x, y: node.scaleY() * by.y });
      touched.transformend.add(node);
    },
    makeShape(kind, { width, height }, color) {
      const style = { ...OUTLINE, fill: color };
      if (kind === 'rectangle') return put(new library.Rect({ ...style, width, height }));
      if (kind === 'ellipse') {
        return put(new library.Ellipse({ ...style, radiusX: width / 2, radiusY: height / 2 }));
      }
      if (kind === 'arrow') return put(new library.Line({ ...OUTLINE, stroke: color }));
      const points = flat(diamondPoints({ width, height }));
      return put(new library.Line({ ...style, points, closed: true, name: kind }));
    },
    makeText: (text, fontSize, fill) =>
      put(new library.Text({ text, fontSize, fill, align: 'center' })),
    makeGroup: (body, label) =>
      put(new library.Group().add(body as Konva.Shape, label as Konva.Shape)),
    attach(node) {
      node.draggable(true);
      for (const transformer of transformers) transformer.moveToTop();
    },
    remove(node) {
      for (const transformer of selected.has(node) ? transformers : []) {
        transformer.nodes(transformer.nodes().filter((other) => other !== node));
      }
      node.remove();
    },
    onDrag: (node, follow) => void node.on('dragmove transform', follow),
    backdrop: () => pageBackdropOf(surface),
    view: () => transformBox({ x: 0, y: 0, ...stage.size() }, toStage().inverse()),
    locate(object) {
      const { x, y } = toStage().transformPoint(centreOf(object));
      const { left, top, width, height } = surface.getBoundingClientRect();
      return { x: left + (x * width) / stage.width(), y: top + (y * height) / stage.height() };
    },
    transact(steps) {
      for (const nodes of Object.values(touched)) nodes.clear();
      steps();
      stage.batchDraw();
      for (const [type, nodes] of Object.entries(touched)) {
        for (const node of nodes) {
          // A person never picks up a label apart from its shape.
          if (!node.getStage() || (node.parent && labelledOf(node.parent))) continue;
          node.fire(type, { evt: new MouseEvent('mouseup') }, true);
        }
      }
    },
    parts() {
      const within = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(within)];
      return new Map(within(stage).map((node) => [node, partOf(node, touched)]));
    },
  });
}
