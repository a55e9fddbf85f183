import { fibersOf } from '../../../page/react-fiber';
import { type Box, centreOf, overlaps, type Point, rounded, transformBox } from '../geometry';
import { pageBackdropOf } from '../legible';
import type { Scene } from '../scene';
import { asLabelled, diamondPoints, type Figure, sceneOfDrawing } from './figures';
import { svgParts } from './svg-parts';

type Node = SVGGraphicsElement;

const CONTAINERS = 'g, a, svg, switch';
const kindsByTag: Record<string, string> = { rect: 'rectangle', foreignObject: 'text' };
/** Scaling would thicken the outline, so these are resized by their own attributes. */
const lengthsByTag: Record<string, Record<string, keyof Point>> = {
  rect: { width: 'x', height: 'y' },
  ellipse: { rx: 'x', ry: 'y' },
};

const isText = (node: Element): boolean => node instanceof SVGTextElement;
const pointList = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');
const toViewport = (node: Node): DOMMatrix =>
  DOMMatrix.fromMatrix(node.getScreenCTM() ?? undefined);

function paintOf(node: Element): 'fill' | 'stroke' {
  return node instanceof SVGLineElement || getComputedStyle(node).fill === 'none'
    ? 'stroke'
    : 'fill';
}

function colorOf(node: Element): string {
  const paint = getComputedStyle(node)[paintOf(node)];
  const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(paint)?.slice(1);
  if (!channels) return paint.startsWith('rgba') ? paint.replaceAll(' ', '') : '';
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

function isShown(node: Element): boolean {
  if (!node.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  if (!node.matches('text, tspan')) return true;
  const { fontSize, fillOpacity } = getComputedStyle(node);
  return fontSize !== '0px' && fillOpacity !== '0' && !colorOf(node).endsWith(',0)');
}

function childrenOf(node: Element): Node[] {
  return [...node.children].filter(
    (child): child is Node =>
      child instanceof SVGGraphicsElement && !child.matches('defs, symbol') && isShown(child),
  );
}

function labelledOf(node: Node): Figure<Node> | undefined {
  const figure = node.matches('g, a') ? asLabelled(childrenOf(node), isText) : undefined;
  return figure?.body.matches(CONTAINERS) ? undefined : figure;
}

function listed(node: Node): Node[] {
  return node.matches(CONTAINERS) && !labelledOf(node) ? childrenOf(node).flatMap(listed) : [node];
}

function textOf(node: Element): string {
  const pieces = [...node.childNodes].map((child) => {
    if (child instanceof Text) return child.data;
    if (!(child instanceof Element && isShown(child)) || child.matches('title, desc')) return '';
    return (child.matches('[x], div, p') ? '\n' : '') + textOf(child);
  });
  return pieces.join('');
}

function make(tag: string, attributes: Record<string, string | number>): Node {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag) as Node;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

function setText(node: Node, text: string): void {
  const lines = text.split('\n');
  const [only, ...others] = node.childNodes;
  // A framework holds on to its text node, so that is kept where it can be.
  if (only instanceof Text && others.length === 0 && lines.length === 1) {
    only.data = text;
    return;
  }
  const x = node.getAttribute('x') ?? 0;
  const spans = lines.map((textContent, index) =>
    Object.assign(make('tspan', { x, dy: index === 0 ? 0 : '1.2em' }), { textContent }),
  );
  node.replaceChildren(...(lines.length === 1 ? lines : spans));
}

export function openSvg(svg: Element): Scene<Node> | undefined {
  if (!(svg instanceof SVGSVGElement)) return undefined;

  const toScene = (node: Node): DOMMatrix => toViewport(svg).inverse().multiply(toViewport(node));
  const view = (): Box => transformBox(svg.getBoundingClientRect(), toViewport(svg).inverse());
  const boxOf = (node: Node): Box => {
    const { x, y, width, height } = transformBox(node.getBBox(), toScene(node));
    return {
      x: rounded(x, 3),
      y: rounded(y, 3),
      width: rounded(width, 3),
      height: rounded(height, 3),
    };
  };

  /** Applies a transform that is given in scene units on top of the node's own. */
  function transform(node: Node, by: DOMMatrix): void {
    const toParent = toScene(node.parentNode as Node).inverse();
    const { a, b, c, d, e, f } = toParent.multiply(by).multiply(toScene(node));
    node.setAttribute('transform', `matrix(${[a, b, c, d, e, f].map((one) => rounded(one, 5))})`);
  }

  return sceneOfDrawing<Node>({
    library: 'SVG',
    kinds: ['rectangle', 'ellipse', 'diamond', 'text'],
    caveat: 'Edits change the picture, and not any data that the app draws it from.',
    nodes() {
      const shown = view();
      return listed(svg).filter((node) => overlaps(shown, boxOf(node)));
    },
    figureOf: (node) =>
      svg.contains(node) && isShown(node) ? (labelledOf(node) ?? { body: node }) : undefined,
    traitsOf: (node) => ({
      name: node.ariaLabel ?? node.querySelector(':scope > title')?.textContent ?? node.id,
      selected: node.matches(':focus, .selected, [aria-selected="true"]'),
    }),
    kindOf: (body) =>
      body.dataset.kind === 'diamond' ? 'diamond' : (kindsByTag[body.localName] ?? body.localName),
    boxOf,
    textOf: (node) => (node.matches('text, foreignObject') ? textOf(node).trim() : undefined),
    colorOf: (node) => (node.matches('image, foreignObject') ? undefined : colorOf(node)),
    setText(node, text) {
      if (isText(node)) setText(node, text);
    },
    setColor(node, color) {
      const paint = paintOf(node);
      node.setAttribute(paint, color);
      // A style sheet outranks the attribute.
      if (colorOf(node) !== color) node.style[paint] = color;
    },
    setPoints: (line, points) => line.setAttribute('points', pointList(points)),
    shift: (node, { x, y }) => transform(node, new DOMMatrix().translate(x, y)),
    stretch(node, by) {
      const lengths = lengthsByTag[node.localName];
      if (!lengths) return transform(node, new DOMMatrix().scale(by.x, by.y));
      for (const [name, axis] of Object.entries(lengths)) {
        const { value } = (Reflect.get(node, name) as SVGAnimatedLength).baseVal;
        node.setAttribute(name, String(rounded(value * by[axis])));
      }
    },
    makeShape(kind, { width, height }, color) {
      const style = { fill: color, stroke: '#1e1e1e', 'vector-effect': 'non-scaling-stroke' };
      const diamond = { points: pointList(diamondPoints({ width, height })), 'data-kind': kind };
      const shapes: Record<string, Parameters<typeof make>> = {
        rectangle: ['rect', { ...style, width, height }],
        ellipse: ['ellipse', { ...style, rx: width / 2, ry: height / 2 }],
        diamond: ['polygon', { ...style, ...diamond }],
      };
      const [tag, attributes] = shapes[kind] ?? ['polyline', { fill: 'none', stroke: color }];
      return svg.appendChild(make(tag, attributes));
    },
    makeText(text, fontSize, fill) {
      const node = make('text', {
        fill,
        'font-size': fontSize,
        'font-family': 'sans-serif',
        'text-anchor': 'middle',
      });
      setText(node, text);
      return svg.appendChild(node);
    },
    makeGroup(body, label) {
      const group = svg.appendChild(make('g', {}));
      group.append(body, label);
      return group;
    },
    attach() {},
    backdrop: () => pageBackdropOf(svg),
    remove(node) {
      // React would throw on finding one of its own nodes gone.
      if (fibersOf(node).length > 0) node.style.display = 'none';
      else node.remove();
    },
    view,
    locate: (object) => toViewport(svg).transformPoint(centreOf(object)),
    transact: (steps) => steps(),
    parts: () => svgParts(svg),
  });
}
