import { rounded } from './geometry';
import type { Ids } from './ids';
import type { SceneObject } from './scene';

/** Quoted, so that a label cannot pass for another line. */
export function quote(text: string, most = 200): string {
  const more = text.length > most ? ` (+${text.length - most} characters)` : '';
  return JSON.stringify(text.slice(0, most)) + more;
}

function numbers(values: (number | undefined)[], separator: string): string {
  return values
    .filter((value) => value !== undefined)
    .map((value) => rounded(value, Math.abs(value) < 100 ? 2 : 1))
    .join(separator);
}

/** `s3 rectangle "Start" 40,40 160x80 #a5d8ff selected` */
export function objectLine(object: SceneObject, ids: Ids, mostText?: number): string {
  const { key, kind, name, text, from, to, x, y, z, width, height, depth, color } = object;
  return [
    ids.idOf(key),
    kind,
    name && `name=${quote(name, 60)}`,
    text && quote(text, mostText),
    (from ?? to) && [from, to].map((end) => (end ? ids.idOf(end) : 'nothing')).join('->'),
    numbers([x, y, z], ','),
    numbers([width, height, depth], 'x'),
    color,
    object.selected && 'selected',
    object.locked && 'locked',
  ]
    .filter(Boolean)
    .join(' ');
}
