import { Refusal } from '../../action/status';

export const axes = ['x', 'y', 'z'] as const;
export type Axis = (typeof axes)[number];

export type Blob = { id: number; radius: number; color: string } & Record<Axis, number>;

export type Change = { blob: Blob; values: Partial<Pick<Blob, 'color' | Axis>> };

/** Where a blob's centre may be, in world units. */
export const bounds = {
  x: { least: -6, most: 6 },
  y: { least: 0, most: 6 },
  z: { least: -6, most: 6 },
} as const;

export const blobs: readonly Blob[] = [
  { id: 1, x: -4, y: 1, z: 0, radius: 0.8, color: '#4f7cff' },
  { id: 2, x: -2, y: 2, z: -1, radius: 0.7, color: '#22b8a0' },
  { id: 3, x: 0, y: 1, z: 1, radius: 1, color: '#f2b134' },
  { id: 4, x: 2, y: 2, z: -1, radius: 0.6, color: '#a66bf0' },
  { id: 5, x: 4, y: 1, z: 0, radius: 0.9, color: '#f0709c' },
];

const watchers: (() => void)[] = [];

/** Calls `show` now and after each change. */
export function watchScene(show: () => void): void {
  watchers.push(show);
  show();
}

export function blobOf(id: number): Blob {
  const blob = blobs.find((candidate) => candidate.id === id);
  if (blob) return blob;
  const known = blobs.map((candidate) => candidate.id).join(', ');
  throw new Refusal('NOT_FOUND', `There is no blob ${id}. The ids are ${known}.`);
}

function heldValues({ blob, values }: Change): Change['values'] {
  return Object.fromEntries(Object.entries(blob).filter(([key]) => key in values));
}

function assign(changes: readonly Change[]): void {
  for (const { blob, values } of changes) Object.assign(blob, values);
  for (const show of watchers) show();
}

/** Returns the undo, which restores only the values that were set, and only if they still stand. */
export function changeScene(changes: readonly Change[]): () => void {
  const before = changes.map((change) => ({ blob: change.blob, values: heldValues(change) }));
  assign(changes);
  return () => {
    const altered = changes.find(({ blob, values }) =>
      Object.entries(values).some(([key, value]) => blob[key as keyof Blob] !== value),
    );
    if (altered) {
      throw new Refusal(
        'FAILED_PRECONDITION',
        `Blob ${altered.blob.id} has changed since, so nothing was undone.`,
      );
    }
    assign(before);
  };
}
