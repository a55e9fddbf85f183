import { isLegible, type Sight } from '../visibility';
import { defuse } from './controls';
import type { Lines } from './lines';

const blank = /^[\s\u200b]*$/;
const untidy = /[^\S ]| {2}|[\u200b\ue000-\uf8ff]/;
const runs = /[\s\u200b\ue000-\uf8ff]+/g;

function writeCollapsed(lines: Lines, data: string, owner: Element): void {
  const text = untidy.test(data) ? data.replace(runs, ' ') : data;
  const words = text.trim();
  if (text[0] === ' ') lines.space();
  if (!words) return;
  lines.write(defuse(words), owner);
  if (text.endsWith(' ')) lines.space();
}

function writePreformatted(lines: Lines, data: string, owner: Element): void {
  data.split('\n').forEach((part, index) => {
    if (index > 0) lines.break();
    if (part) lines.write(defuse(part), owner);
  });
}

/** Writes a text node if a person can read it. */
export function writeText(lines: Lines, node: Text, parent: Sight, keepsSpace: boolean): void {
  const { data } = node;
  const isBlank = blank.test(data);
  if (!isBlank && !isLegible(node, parent)) return;
  if (keepsSpace) writePreformatted(lines, data, parent.element);
  else if (isBlank) lines.space();
  else writeCollapsed(lines, data, parent.element);
}
