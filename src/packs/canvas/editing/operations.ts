import type { Size } from '../geometry';
import { quote } from '../object-line';
import type { SceneObject, Values } from '../scene';
import { type Edit, invalid, valuesOf } from './edit';
import { aligned, beside, distributed, freeSpot, longerAxis } from './layout';
import type { Steps } from './steps';

/** Takes the steps of one edit, and returns the edit in words. */
type Operation = (edit: Edit, steps: Steps) => string;

const MOST_NAMED = 4;
const sidesInWords = { right: 'right of', left: 'left of', above: 'above', below: 'below' };

function inWords(...objects: SceneObject[]): string {
  const names = objects.slice(0, MOST_NAMED).map(({ kind, text, name }) => {
    const title = text || name;
    return title ? `${kind} ${quote(title, 40)}` : kind;
  });
  const more = objects.length > MOST_NAMED ? ` and ${objects.length - MOST_NAMED} others` : '';
  return names.join(', ') + more;
}

function valuesInWords(edit: Edit): string {
  const { op: _op, id: _id, ids: _ids, kind: _kind, beside: _beside, side: _side, ...rest } = edit;
  const words = Object.entries(rest).map(
    ([field, value]) => `${field} ${field === 'text' ? quote(String(value)) : value}`,
  );
  return words.length > 0 ? ` (${words.join(', ')})` : '';
}

/** A lone `id` is taken for `ids`, as that is what a caller means by it. */
function targetsOf({ ids, id }: Edit, steps: Steps, least = 1): [SceneObject, ...SceneObject[]] {
  if (ids && id !== undefined) throw invalid('Give ids or id, not both.');
  const [first, ...others] = [...new Set(ids ?? (id === undefined ? [] : [id]))];
  if (first === undefined || others.length + 1 < least) {
    throw invalid(`ids must name at least ${least} of the objects.`);
  }
  return [steps.find(first), ...others.map((other) => steps.find(other))];
}

function gapOf({ gap }: Edit, steps: Steps): number {
  return gap ?? steps.usualWidth / 2;
}

function placeBeside(object: SceneObject, anchor: SceneObject, edit: Edit, steps: Steps): void {
  steps.put(object, beside(steps.boxOf(anchor), object, edit.side, gapOf(edit, steps)), anchor.z);
}

function usualSize(edit: Edit, { scene, usualWidth }: Steps): Size & Values {
  if (!scene.solid) return { width: usualWidth, height: usualWidth / 2 };
  const side = edit.width ?? edit.height ?? edit.depth ?? usualWidth;
  return { width: side, height: side, depth: side };
}

const add: Operation = (edit, steps) => {
  const { kinds, solid } = steps.scene;
  const { kind = '', side = 'right' } = edit;
  if (!kinds.includes(kind)) {
    throw invalid(`kind must be one of: ${kinds.join(', ')}. For an arrow, use connect.`);
  }
  if (kind === 'text' && !edit.text?.trim()) throw invalid('A text needs its text.');
  if (solid && edit.text) throw invalid('A solid cannot hold text.');
  const positioned = (edit.x ?? edit.y ?? edit.z) !== undefined;
  if (positioned && edit.beside) throw invalid('Give a position or beside, not both.');
  if (!edit.beside && (edit.side ?? edit.gap) !== undefined) throw invalid('beside is missing.');

  const anchor = edit.beside ? steps.find(edit.beside) : undefined;
  const others = anchor || positioned ? [] : steps.objects();
  // Its true size is known only once the library has laid its text out.
  const object = steps.add(
    kind,
    { x: 0, y: 0, ...usualSize(edit, steps), ...valuesOf(edit) },
    edit.id,
  );
  const view = steps.scene.view();
  const neighbour = anchor ?? (view ? undefined : others.at(-1));
  if (neighbour) placeBeside(object, neighbour, edit, steps);
  else if (view && !positioned)
    steps.put(object, freeSpot(view, others, object, gapOf(edit, steps)));
  const where = anchor ? ` ${sidesInWords[side]} ${inWords(anchor)}` : '';
  return `Add ${kind}${valuesInWords(edit)}${where}`;
};

const change: Operation = (edit, steps) => {
  const objects = targetsOf(edit, steps);
  const values = valuesOf(edit);
  if (Object.keys(values).length === 0) throw invalid('Give a text, color, position or size.');
  for (const object of objects) steps.change(object, values);
  return `Change ${inWords(...objects)}${valuesInWords(edit)}`;
};

const move: Operation = (edit, steps) => {
  const objects = targetsOf(edit, steps);
  const axes = (['x', 'y', 'z'] as const).filter((axis) => axis in edit || edit[`d${axis}`]);
  if (axes.length === 0) throw invalid('Give x and y to move to, or dx and dy to move by.');
  const keys = new Set(objects.map(({ key }) => key));
  // An arrow whose ends both move needs no moving of its own.
  for (const object of objects.filter(({ from, to }) => !keys.has(from) || !keys.has(to))) {
    const position = axes.map((axis) => [
      axis,
      (edit[axis] ?? object[axis] ?? 0) + (edit[`d${axis}`] ?? 0),
    ]);
    steps.change(object, Object.fromEntries(position));
  }
  return `Move ${inWords(...objects)}${valuesInWords(edit)}`;
};

const remove: Operation = (edit, steps) => {
  const objects = targetsOf(edit, steps);
  for (const object of objects) steps.remove(object);
  return `Remove ${inWords(...objects)}`;
};

const connect: Operation = (edit, steps) => {
  const objects = (edit.ids ?? []).map((id) => steps.find(id));
  if (objects.length < 2) throw invalid('ids must name where the arrow starts and where it ends.');
  if (objects.length > 2 && edit.id) throw invalid('One id cannot name several arrows.');
  if (objects.some(({ kind }) => kind === 'arrow')) throw invalid('An arrow cannot end on one.');
  objects.reduce((from, to) => {
    if (from.key === to.key) throw invalid('An arrow needs two different objects.');
    steps.connect(from, to, valuesOf(edit), edit.id);
    return to;
  });
  return `Connect ${inWords(...objects)}${valuesInWords(edit)}`;
};

const place: Operation = (edit, steps) => {
  const objects = targetsOf(edit, steps);
  if (!edit.beside) throw invalid('beside must name the object to sit next to.');
  const anchor = steps.find(edit.beside);
  if (objects.some(({ key }) => key === anchor.key)) throw invalid('It cannot sit beside itself.');
  // Several objects form a row or a column, each beside the one before.
  let neighbour = anchor;
  for (const object of objects) {
    placeBeside(object, neighbour, edit, steps);
    neighbour = steps.reread(object);
  }
  return `Place ${inWords(...objects)} ${sidesInWords[edit.side ?? 'right']} ${inWords(anchor)}`;
};

const align: Operation = (edit, steps) => {
  const [leader, ...followers] = targetsOf(edit, steps, 2);
  if (!edit.edge) throw invalid('edge is missing.');
  for (const object of followers) {
    steps.put(object, aligned(steps.boxOf(object), steps.boxOf(leader), edit.edge));
  }
  return `Align ${inWords(...followers)} with the ${edit.edge} of ${inWords(leader)}`;
};

const distribute: Operation = (edit, steps) => {
  const objects = targetsOf(edit, steps, edit.gap === undefined ? 3 : 2);
  const boxes = objects.map((object) => steps.boxOf(object));
  const spread = distributed(boxes, edit.axis ?? longerAxis(boxes), edit.gap);
  for (const [index, object] of objects.entries()) steps.put(object, spread[index] ?? object);
  return `Space ${inWords(...objects)} evenly${valuesInWords(edit)}`;
};

export const operations = { add, change, move, remove, connect, place, align, distribute };
