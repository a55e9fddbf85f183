import { hexColor } from './hex-color';
import type { Sight } from './visibility';

type Colour = readonly [red: number, green: number, blue: number, alpha: number];

const white: Colour = [255, 255, 255, 1];
const parsed = new Map<string, Colour>();

/** For colours such as `oklch(…)`, which the browser gives back as they were written. */
function painted(text: string): Colour {
  const channels = hexColor(text)?.match(/\w\w/g) ?? [];
  const [red = 0, green = 0, blue = 0, alpha = 255] = channels.map((hex) =>
    Number.parseInt(hex, 16),
  );
  return [red, green, blue, alpha / 255];
}

function parse(text: string): Colour {
  let colour = parsed.get(text);
  if (colour) return colour;
  const [red = 0, green = 0, blue = 0, alpha = 1] = text.match(/[\d.]+/g)?.map(Number) ?? [];
  colour = text.startsWith('rgb') ? [red, green, blue, alpha] : painted(text);
  if (parsed.size > 1000) parsed.clear();
  parsed.set(text, colour);
  return colour;
}

function blend(over: Colour, under: Colour): Colour {
  const mix = (channel: 0 | 1 | 2): number =>
    over[channel] * over[3] + under[channel] * (1 - over[3]);
  return [mix(0), mix(1), mix(2), 1];
}

/** Null where it cannot be known. */
export type Backdrop = Colour | null;

export function backdropOf(sight: Sight): Backdrop {
  if (sight.backdrop !== undefined) return sight.backdrop;
  const own = parse(sight.style.backgroundColor);
  if (own[3] === 1) sight.backdrop = own;
  else {
    const under = sight.parent ? backdropOf(sight.parent) : canvasColourOf(sight);
    sight.backdrop = under && own[3] > 0 ? blend(own, under) : under;
  }
  return sight.backdrop;
}

/** A frame shows its parent through, and a dark scheme has a colour of the browser's choosing. */
function canvasColourOf(root: Sight): Backdrop {
  return window === window.top && !root.style.colorScheme.includes('dark') ? white : null;
}

function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== 'none' || parse(style.backgroundColor)[3] !== 0;
}

function liesUnder(element: Element, text: DOMRect): boolean {
  const box = element.getBoundingClientRect();
  const x = text.left + text.width / 2;
  const y = text.top + text.height / 2;
  const spans = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  if (spans && element.matches('img,video,canvas,svg,iframe')) return true;
  if (spans && paints(getComputedStyle(element))) return true;
  // A wrapper of positioned layers has no height of its own.
  return (spans || box.height === 0) && [...element.children].some((part) => liesUnder(part, text));
}

const nearbySiblings = 8;

function siblingsNear(element: Element): Element[] {
  const siblings: Element[] = [];
  for (const side of ['previousElementSibling', 'nextElementSibling'] as const) {
    let sibling = element[side];
    for (let count = 0; sibling && count < nearbySiblings; count++, sibling = sibling[side]) {
      siblings.push(sibling);
    }
  }
  return siblings;
}

/** White text on a white page is often legible, because a picture or a layer lies between. */
function hasLayerBehind(start: Sight, text: DOMRect): boolean {
  for (let sight: Sight | undefined = start; sight; sight = sight.parent) {
    const { element, style } = sight;
    if (style.backgroundImage !== 'none') return true;
    for (const pseudo of ['::before', '::after']) {
      const layer = getComputedStyle(element, pseudo);
      if (layer.content !== 'none' && paints(layer)) return true;
    }
    if (parse(style.backgroundColor)[3] === 1) return false;
    if (siblingsNear(element).some((sibling) => liesUnder(sibling, text))) return true;
  }
  return false;
}

/** Whether text in this element differs from what is behind it. */
export function standsOut(sight: Sight, boxOfText: () => DOMRect): boolean {
  const { style } = sight;
  const ink = parse(style.webkitTextFillColor);
  const backdrop = backdropOf(sight);
  if (ink[3] > 0.05) {
    if (!backdrop) return true;
    const distance =
      Math.abs(ink[0] - backdrop[0]) +
      Math.abs(ink[1] - backdrop[1]) +
      Math.abs(ink[2] - backdrop[2]);
    if (distance * ink[3] > 24) return true;
  }
  if (sight.element instanceof SVGElement || style.textShadow !== 'none') return true;
  if (Number.parseFloat(style.webkitTextStrokeWidth) > 0) return true;
  return ink[3] > 0.05 ? hasLayerBehind(sight, boxOfText()) : isCutFromBackground(sight);
}

function isCutFromBackground(sight: Sight | undefined): boolean {
  return !!sight && (sight.style.backgroundClip === 'text' || isCutFromBackground(sight.parent));
}
