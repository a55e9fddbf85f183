import type { DocumentContext } from '../../action/context';
import { Refusal } from '../../action/status';
import { focusedElement } from '../../page/composed-tree';
import { openChartJs } from './adapters/chart-js';
import { openECharts } from './adapters/echarts';
import { openExcalidraw } from './adapters/excalidraw';
import { openFabric } from './adapters/fabric';
import { openKonva } from './adapters/konva';
import { openSvg } from './adapters/svg';
import { openThree } from './adapters/three';
import { openTldraw } from './adapters/tldraw';
import { quote } from './object-line';
import type { Adapter, Chart, Scene } from './scene';
import { findSurfaces, surfaceOf } from './surfaces';

const adapters: readonly Adapter[] = [
  openExcalidraw,
  openTldraw,
  openFabric,
  openKonva,
  openChartJs,
  openECharts,
  openThree,
  openSvg,
];

const MOST_LISTED = 40;

/** Undefined where no library can be reached, which leaves the drawn text and the picture. */
export async function openSurface(surface: Element): Promise<Scene | Chart | undefined> {
  for (const open of adapters) {
    const opened = await open(surface);
    if (opened) return opened;
  }
  return undefined;
}

function surfaceLine(surface: Element, { refOf }: DocumentContext): string {
  const { width, height } = surface.getBoundingClientRect();
  const name = surface.ariaLabel ? ` ${quote(surface.ariaLabel, 60)}` : '';
  return `[${refOf(surface)}] canvas${name} ${Math.round(width)}x${Math.round(height)}`;
}

/** The canvas that `ref` is, is in, or holds; without a ref, the focused or the only one. */
export function chooseSurface(ref: string | undefined, context: DocumentContext): Element {
  const element = ref === undefined ? undefined : context.elementOf(ref);
  const pointedAt = element ?? focusedElement();
  const own = pointedAt && surfaceOf(pointedAt);
  if (own) return own;

  const [first, ...others] = findSurfaces(element);
  if (!first) {
    const where = ref === undefined ? 'This page has' : `[${ref}] is not a canvas and holds`;
    throw new Refusal('NOT_FOUND', `${where} no canvas.`);
  }
  if (others.length === 0) return first;
  const lines = [first, ...others].slice(0, MOST_LISTED).map((one) => surfaceLine(one, context));
  throw new Refusal(
    'INVALID_ARGUMENT',
    [`There are ${others.length + 1} canvases. Pass the ref of one, such as:`, ...lines].join('\n'),
  );
}
