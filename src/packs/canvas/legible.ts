import { hexColor } from '../../page/hex-color';
import { sightFromTop } from '../../page/visibility';
import { backdropOf } from '../../page/visibility-contrast';
import { centreOf, contains } from './geometry';
import type { Scene, SceneObject } from './scene';

/** The most by which each channel of two colours, out of 255, differs when they look the same. */
const ALIKE = 8;

export function channelsOf(hex: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/** The colour of the page behind a see-through drawing. */
export function pageBackdropOf(surface: Element): string | undefined {
  const sight = sightFromTop(surface);
  const color = sight?.style.backgroundImage === 'none' && backdropOf(sight);
  return color ? `rgb(${color.slice(0, 3)})` : undefined;
}

/** Leaves out text that has the colour of the backdrop and nothing else behind it. */
export function legibleObjects(scene: Scene): SceneObject[] {
  const objects = scene.objects();
  const backdrop = hexColor(scene.backdrop?.() ?? '');
  const behind = backdrop?.length === '#rrggbb'.length ? channelsOf(backdrop) : undefined;
  const blendsByColor = new Map<string, boolean>();

  function blendsIn(color: string): boolean {
    const known = blendsByColor.get(color);
    if (known !== undefined) return known;
    const ink = hexColor(color);
    const isAlike = (channel: number, index: number): boolean =>
      Math.abs(channel - (behind?.[index] ?? Infinity)) <= ALIKE;
    const blends = ink !== undefined && channelsOf(ink).every(isAlike);
    blendsByColor.set(color, blends);
    return blends;
  }

  const shapes = objects.filter(({ kind }) => kind !== 'text');
  return objects.filter((object) => {
    if (object.kind !== 'text' || !blendsIn(object.color ?? '')) return true;
    const centre = centreOf(object);
    return shapes.some((shape) => !blendsIn(shape.color ?? '') && contains(shape, centre));
  });
}
