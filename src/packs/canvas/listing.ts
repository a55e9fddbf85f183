import { toViewport } from '../../page/input/coordinates';
import { drawnTexts } from './drawn-text';
import { centreOf, contains, type Point } from './geometry';
import { idsOf } from './ids';
import { legibleObjects } from './legible';
import { objectLine, quote } from './object-line';
import type { Chart, Scene, SceneObject } from './scene';
import { watched } from './watching/watched';

/** A line is written only if it is shown, since writing it hands out ids. */
export type Entry = { words: string; line(): string };

export type Listing = { heading: string[]; entries: Entry[] };

const MOST_SELECTED = 30;
const MOST_TEXT_IN_DETAIL = 4000;

/** The element that pointer input should go to: of a stack of canvases, the top one. */
export function pointerTargetOf(surface: Element): Element {
  if (surface.matches('.tl-container')) return surface;
  return [...surface.querySelectorAll('canvas')].at(-1) ?? surface;
}

/** From the viewport to the coordinates that `click` and `drag` take. */
function pointerUnits(target: Element): (point: Point) => string {
  const origin = toViewport(target, { x: 0, y: 0 });
  const unit = toViewport(target, { x: 1, y: 1 });
  return ({ x, y }) =>
    `${Math.round((x - origin.x) / (unit.x - origin.x))},${Math.round((y - origin.y) / (unit.y - origin.y))}`;
}

/** With `detailed`, each object comes with its whole text and the point at which to click it. */
export function listScene(scene: Scene, surface: Element, detailed: boolean): Listing {
  const ids = idsOf(surface);
  const objects = legibleObjects(scene);
  const target = pointerTargetOf(surface);

  function detailedLine(object: SceneObject): string {
    const point = scene.locate(object);
    const inView = contains(target.getBoundingClientRect(), point);
    const click = inView ? `click=${pointerUnits(target)(point)}` : 'out of view';
    return `${objectLine(object, ids, MOST_TEXT_IN_DETAIL)} ${click}`;
  }

  const selected = objects.filter((object) => object.selected);
  const selectedIds = selected.slice(0, MOST_SELECTED).map(({ key }) => ids.idOf(key));
  const view = scene.view();
  const rights = scene.readOnly ? 'read-only' : `can add ${scene.kinds.join(', ') || 'nothing'}`;
  return {
    heading: [
      `${scene.library}, level: objects (${rights}). ${scene.caveat ?? ''}`.trim(),
      view
        ? `In view: ${[view.x, view.y].map(Math.round)} ${Math.round(view.width)}x${Math.round(view.height)}`
        : '',
      selected.length > 0 ? `${selected.length} selected: ${selectedIds.join(' ')}` : '',
      `${objects.length} objects (id kind text ${scene.solid ? 'centre x,y,z with y up' : 'left,top'} size color):`,
    ],
    entries: objects.map((object) => ({
      words: [object.kind, object.name, object.text, object.color, object.selected && 'selected']
        .filter(Boolean)
        .join(' '),
      line: () => (detailed ? detailedLine(object) : objectLine(object, ids)),
    })),
  };
}

export function listChart({ library, title, points }: Chart): Listing {
  return {
    heading: [
      `${library} chart${title ? ` ${quote(title)}` : ''}, level: data (read-only).`,
      `${points.length} points (series label value):`,
    ],
    entries: points.map(({ series, label, value, hidden }) => ({
      words: `${series} ${label ?? ''}`,
      line: () =>
        [quote(series), label && quote(label), JSON.stringify(value), hidden && 'hidden']
          .filter(Boolean)
          .join(' '),
    })),
  };
}

/** For a canvas whose library is out of reach. */
export function listDrawnText(surface: Element): Listing {
  const canvases =
    surface instanceof HTMLCanvasElement ? [surface] : [...surface.querySelectorAll('canvas')];
  const target = pointerTargetOf(surface);
  const inPointerUnits = pointerUnits(target);
  const entries = canvases.flatMap((canvas) =>
    drawnTexts(canvas).map(({ text, box }) => ({
      words: text,
      line: () => `${quote(text)} click=${inPointerUnits(toViewport(canvas, centreOf(box)))}`,
    })),
  );
  const size = target instanceof HTMLCanvasElement ? ` ${target.width}x${target.height}` : '';
  const level = entries.length > 0 ? 'text' : 'picture';
  return {
    heading: [
      `canvas${size}, level: ${level} (no objects; use screenshot, click and drag).`,
      watched()?.fromStart
        ? ''
        : 'The site was turned on after it loaded: reload it to see text that was drawn before.',
      entries.length > 0 ? `${entries.length} texts drawn:` : '',
    ],
    entries,
  };
}
