import { dequal } from 'dequal/lite';
import { Refusal } from '../../../action/status';
import type { Fields, Part, Scene } from '../scene';

type Parts = Map<unknown, Part>;

/** What one call did to the library's own state, whether it meant to or the app reacted. */
type Difference = {
  added: Parts;
  removed: Parts;
  changed: Map<unknown, { before: Fields; after: Fields }>;
};

function pick(fields: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, fields[name]]));
}

function differingNames(one: Fields, other: Fields): string[] {
  if (dequal(one, other)) return [];
  return Object.keys({ ...one, ...other }).filter((name) => !dequal(one[name], other[name]));
}

function differenceOf(before: Parts, after: Parts): Difference {
  const difference: Difference = { added: new Map(), removed: new Map(), changed: new Map() };
  for (const [key, part] of after) if (!before.has(key)) difference.added.set(key, part);
  for (const [key, part] of before) {
    const now = after.get(key)?.fields;
    if (!now) {
      difference.removed.set(key, part);
      continue;
    }
    const names = differingNames(part.fields, now);
    if (names.length === 0) continue;
    difference.changed.set(key, { before: pick(part.fields, names), after: pick(now, names) });
  }
  return difference;
}

function holds(part: Part | undefined, fields: Fields): boolean {
  return part !== undefined && dequal(pick(part.fields, Object.keys(fields)), fields);
}

function isTakenBack({ added, removed, changed }: Difference, now: Parts): boolean {
  return (
    [...added.keys()].every((key) => !now.has(key)) &&
    [...removed.keys()].every((key) => now.has(key)) &&
    [...changed].every(([key, { after }]) => !holds(now.get(key), after))
  );
}

function stillStands({ added, removed, changed }: Difference, now: Parts): boolean {
  const exists = (key: unknown): boolean => now.has(key) || removed.has(key);
  const isAdded = (key: unknown): boolean => added.has(key);
  return (
    [...added].every(([key, { fields }]) => {
      const current = now.get(key)?.fields;
      return !current || differingNames(current, fields).length === 0;
    }) &&
    [...removed].every(([key, { needs = [] }]) => !now.has(key) && needs.every(exists)) &&
    [...changed].every(([key, { after }]) => holds(now.get(key), after)) &&
    // Taking an object away would also take whatever the person has put in it or tied to it.
    [...now].every(([key, { needs = [] }]) => isAdded(key) || !needs.some(isAdded))
  );
}

function takeBack(scene: Scene, { added, removed, changed }: Difference, now: Parts): void {
  for (const key of added.keys()) now.get(key)?.drop();
  for (const part of removed.values()) part.revive();
  for (const [key, { before }] of changed) now.get(key)?.write(before);
  if (removed.size === 0) return;
  // The same call may have changed an object before it removed it.
  for (const [key, part] of scene.parts()) {
    const saved = removed.get(key)?.fields;
    const names = saved ? differingNames(saved, part.fields) : [];
    if (saved && names.length > 0) part.write(pick(saved, names));
  }
}

/** One of the app's handlers may throw once the change is made, and the change stands all the same. */
function transact(scene: Scene, steps: () => void): void {
  try {
    scene.transact(steps);
  } catch (error) {
    reportError(error);
  }
}

/**
 * Takes all of the steps or none. `revert` restores only the fields that they changed, so whatever
 * else the person has done since stays; it is absent if they changed nothing.
 */
export function changeAtomically<Result>(
  scene: Scene,
  steps: () => Result,
): { result: Result; revert?: () => void } {
  const before = scene.parts();
  let ending: { result: Result } | { error: unknown } = {
    error: new Refusal('FAILED_PRECONDITION', 'The app would not start a change.'),
  };
  transact(scene, () => {
    try {
      ending = { result: steps() };
    } catch (error) {
      ending = { error };
      const now = scene.parts();
      takeBack(scene, differenceOf(before, now), now);
    }
  });
  if ('error' in ending) throw ending.error;

  const { result } = ending;
  const difference = differenceOf(before, scene.parts());
  if (Object.values(difference).every(({ size }) => size === 0)) return { result };
  return {
    result,
    revert() {
      const now = scene.parts();
      if (!stillStands(difference, now)) {
        throw new Refusal(
          'FAILED_PRECONDITION',
          'The same objects have been changed since, so nothing was undone.',
        );
      }
      transact(scene, () => takeBack(scene, difference, now));
      if (!isTakenBack(difference, scene.parts())) {
        throw new Refusal(
          'UNKNOWN',
          'The app did not take all of the undo. Read the canvas again.',
        );
      }
    },
  };
}
