import { usualWidth } from '../editing/layout';
import {
  type Box,
  centredOn,
  centreOf,
  contains,
  type Point,
  roomFor,
  type Size,
  scaleFactor,
} from '../geometry';
import type { Scene, SceneObject, Values } from '../scene';
import { arrowOutline, tiedArrows } from './tied-arrows';

/** What a person would pick up as one thing: a shape, a text, or a group of the two. */
export type Figure<Node> = { body: Node; label?: Node };

type Shared =
  'library' | 'kinds' | 'caveat' | 'backdrop' | 'view' | 'locate' | 'load' | 'transact' | 'parts';

/** A library that has shapes, texts and groups, and knows nothing of labels or tied arrows. */
export type Drawing<Node extends object> = Pick<Scene<Node>, Shared> & {
  nodes(): Node[];
  /** Undefined once the node has left the drawing. */
  figureOf(node: Node): Figure<Node> | undefined;
  traitsOf(node: Node): Pick<SceneObject, 'name' | 'selected' | 'locked'>;
  kindOf(body: Node): string;
  /** In scene units, without the outline's width. */
  boxOf(node: Node): Box;
  textOf(node: Node): string | undefined;
  colorOf(node: Node): string | undefined;
  setText(node: Node, text: string): void;
  setColor(node: Node, color: string): void;
  shift(node: Node, by: Point): void;
  stretch(node: Node, by: Point): void;
  setPoints(line: Node, points: Point[]): void;
  /** What these three make can be measured at once. An arrow starts as an empty line. */
  makeShape(kind: string, size: Size, color: string): Node;
  makeText(text: string, fontSize: number, color: string): Node;
  makeGroup(body: Node, label: Node): Node;
  /** Hands a finished figure to the app, on top of the drawing. */
  attach(node: Node): void;
  remove(node: Node): void;
  /** Calls back while the person drags or resizes the node. */
  onDrag?(node: Node, follow: () => void): void;
};

const INK = '#1e1e1e';
const PAINT = '#a5d8ff';

/** A group of one shape and one text is a labelled shape. */
export function asLabelled<Node>(
  children: readonly Node[],
  isText: (node: Node) => boolean,
): Figure<Node> | undefined {
  const label = children.find(isText);
  const body = children.find((child) => !isText(child));
  return children.length === 2 && body && label ? { body, label } : undefined;
}

export function diamondPoints({ width, height }: Size): Point[] {
  return [
    { x: width / 2, y: 0 },
    { x: width, y: height / 2 },
    { x: width / 2, y: height },
    { x: 0, y: height / 2 },
  ];
}

export function sceneOfDrawing<Node extends object>(drawing: Drawing<Node>): Scene<Node> {
  const arrows = tiedArrows<Node>();
  const fontSize = usualWidth(drawing.view()) / 9;

  function object(node: Node): SceneObject<Node> | undefined {
    const figure = drawing.figureOf(node);
    if (!figure) return undefined;
    const { body, label = body } = figure;
    const text = drawing.textOf(label);
    const color = drawing.colorOf(body);
    const ends = arrows.endsOf(node);
    const [from, to] = ends?.map((end) => (drawing.figureOf(end) ? end : undefined)) ?? [];
    const values = { text, color };
    return {
      key: node,
      kind: ends ? 'arrow' : drawing.kindOf(body),
      ...drawing.traitsOf(node),
      ...drawing.boxOf(body),
      ...values,
      from,
      to,
      lacks: (['text', 'color'] as const).filter((field) => values[field] === undefined),
    };
  }

  /** Moves `node` so that `measured`, which is it or a part of it, has its corner at the point. */
  function moveTo(node: Node, measured: Node, { x, y }: Point): void {
    const now = drawing.boxOf(measured);
    if (x !== now.x || y !== now.y) drawing.shift(node, { x: x - now.x, y: y - now.y });
  }

  function resize(node: Node, { width, height }: Size): void {
    const now = drawing.boxOf(node);
    const by = { x: scaleFactor(now.width, width), y: scaleFactor(now.height, height) };
    if (by.x === 1 && by.y === 1) return;
    drawing.stretch(node, by);
    moveTo(node, node, now);
  }

  function centreLabel(body: Node, label: Node): void {
    moveTo(label, label, centredOn(centreOf(drawing.boxOf(body)), drawing.boxOf(label)));
  }

  function putBesideLine(line: Node, label: Node): void {
    const [box, size] = [drawing.boxOf(line), drawing.boxOf(label)];
    const centred = centredOn(centreOf(box), size);
    const aside =
      box.width > box.height
        ? { y: centred.y - size.height }
        : { x: centred.x + (size.width + fontSize) / 2 };
    moveTo(label, label, { ...centred, ...aside });
  }

  function growToHold(body: Node, label: Node): void {
    const [box, text] = [drawing.boxOf(body), drawing.boxOf(label)];
    const room = roomFor[drawing.kindOf(body)] ?? 0;
    resize(body, {
      width: Math.max(box.width, Math.ceil(text.width * room)),
      height: Math.max(box.height, Math.ceil(text.height * room)),
    });
  }

  function withLabel(
    body: Node,
    text: string | undefined,
    arrange: (body: Node, label: Node) => void,
  ): Node {
    if (!text) return body;
    const label = drawing.makeText(text, fontSize, INK);
    growToHold(body, label);
    arrange(body, label);
    return drawing.makeGroup(body, label);
  }

  function route(line: Node, [from, to]: readonly Node[]): void {
    const [start, end] = [from && object(from), to && object(to)];
    if (!start || !end) return;
    const { points, box } = arrowOutline(start, end, fontSize * 0.7);
    drawing.setPoints(line, points);
    resize(line, box);
    moveTo(line, line, box);
  }

  function rerouteArrowsOf(node: Node): void {
    for (const arrow of arrows.tiedTo(node)) {
      const figure = drawing.figureOf(arrow);
      if (figure) route(figure.body, arrows.endsOf(arrow) ?? []);
      if (figure?.label) putBesideLine(figure.body, figure.label);
    }
  }

  function relabel(body: Node, label: Node, text: string, isInside: boolean): void {
    const before = drawing.boxOf(label);
    drawing.setText(label, text);
    const { width, height } = drawing.boxOf(label);
    // A label that wraps within a box of its own keeps its size, and so does its shape.
    if (isInside && (width > before.width || height > before.height)) growToHold(body, label);
  }

  function change(node: Node, { text, color, ...wanted }: Values): void {
    const { body, label } = drawing.figureOf(node) ?? { body: node };
    const before = drawing.boxOf(body);
    // A caption that sits beside its shape, as on a chart, is left where it is.
    const inner =
      label && !arrows.endsOf(node) && contains(before, centreOf(drawing.boxOf(label)))
        ? label
        : undefined;
    if (color !== undefined) drawing.setColor(body, color);
    if (text !== undefined) relabel(body, label ?? body, text, Boolean(inner));
    const isResized = (wanted.width ?? wanted.height) !== undefined;
    if (isResized) resize(body, { ...drawing.boxOf(body), ...wanted });
    if (inner && (isResized || text !== undefined)) centreLabel(body, inner);
    moveTo(node, body, { ...before, ...wanted });
    rerouteArrowsOf(node);
  }

  return {
    ...drawing,
    level: 'objects',
    object,
    objects: () => drawing.nodes().flatMap((node) => object(node) ?? []),
    change,
    add(kind, { text, color, ...box }) {
      const body =
        kind === 'text'
          ? drawing.makeText(text ?? '', fontSize, color ?? INK)
          : drawing.makeShape(kind, box, color ?? PAINT);
      const node = kind === 'text' ? body : withLabel(body, text, centreLabel);
      moveTo(node, body, box);
      drawing.attach(node);
      return node;
    },
    connect(from, to, { text, color = INK }) {
      const line = drawing.makeShape('arrow', { width: 0, height: 0 }, color);
      route(line, [from, to]);
      const arrow = withLabel(line, text, putBesideLine);
      drawing.attach(arrow);
      for (const end of [from, to].filter((node) => arrows.tiedTo(node).length === 0)) {
        drawing.onDrag?.(end, () => rerouteArrowsOf(end));
      }
      arrows.tie(arrow, from, to);
      return arrow;
    },
  };
}
