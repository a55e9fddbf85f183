import type { Box, Point } from './geometry';

/** What can be set on an object. Lengths are in the scene's own units. */
export type Values = Partial<Box & { z: number; depth: number; text: string; color: string }>;

/** `Key` is whatever the library knows an object by: its id, or the object itself. */
export type SceneObject<Key = unknown> = Box &
  Values & {
    key: Key;
    kind: string;
    /** What the app calls it. */
    name?: string;
    /** The objects that an arrow is tied to. */
    from?: Key;
    to?: Key;
    selected?: boolean;
    locked?: boolean;
    /** Values that this object has no place for. */
    lacks?: readonly (keyof Values)[];
  };

/** The steps that every edit is made of. */
export type Editable<Key = unknown> = {
  object(key: Key): SceneObject<Key> | undefined;
  add(kind: string, values: Values & Box): Key;
  /** Sets the text and size first, so that the position holds whatever they did to the object. */
  change(key: Key, values: Values): void;
  remove(key: Key): void;
  /** Absent where the scene has no arrows. */
  connect?(from: Key, to: Key, values: Values): Key;
};

export type Fields = Readonly<Record<string, unknown>>;

/** One piece of the library's own state, as it was at one moment. */
export type Part = {
  fields: Fields;
  /** The keys of the parts that it cannot exist without. */
  needs?: readonly unknown[];
  /** Sets some of its fields. `undefined` unsets one. */
  write(fields: Fields): void;
  drop(): void;
  /** Puts it back where it was. */
  revive(): void;
};

export type Scene<Key = unknown> = Editable<Key> & {
  level: 'objects';
  library: string;
  /** The kinds that can be added. */
  kinds: readonly string[];
  /** In three dimensions y points up, and a position is an object's centre and not its corner. */
  solid?: boolean;
  readOnly?: boolean;
  /** Something that a caller should know before it edits. */
  caveat?: string;
  /** What a person can see or scroll to, from back to front. */
  objects(): SceneObject<Key>[];
  /** The part of a flat scene that is on show. */
  view(): Box | undefined;
  /** The colour behind all objects, if it is known. */
  backdrop?(): string | undefined;
  /** Where the middle of an object is in the viewport. */
  locate(object: SceneObject<Key>): Point;
  /** Loads whatever adding objects with this text needs. */
  load?(text: string): Promise<unknown>;
  /** Makes the steps one change, in the app's history and for its handlers. */
  transact(steps: () => void): void;
  /** Everything that an edit could touch, with containers before their contents. */
  parts(): Map<unknown, Part>;
};

export type ChartPoint = { series: string; label?: string; value: unknown; hidden: boolean };

export type Chart = { level: 'data'; library: string; title: string; points: ChartPoint[] };

/** Reaches the library behind a surface, or answers undefined if it is not the adapter's own. */
export type Adapter = (
  surface: Element,
) => Scene | Chart | undefined | Promise<Scene | Chart | undefined>;
