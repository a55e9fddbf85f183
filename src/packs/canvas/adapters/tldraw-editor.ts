import { fibersOf } from '../../../page/react-fiber';
import type { Point } from '../geometry';
import type { Fields, Part } from '../scene';

export type Shape = { id: string; type: string; opacity: number; props: Record<string, unknown> };

type StoreRecord = Shape & { typeName: string; parentId?: string; fromId?: string; toId?: string };

export type Bounds = Point & { w: number; h: number };

export type Editor = {
  store: {
    allRecords(): StoreRecord[];
    get(id: string): StoreRecord | undefined;
    put(records: object[]): void;
    remove(ids: string[]): void;
  };
  getIsReadonly(): boolean;
  getCurrentPageId(): string;
  getCurrentPageShapeIds(): Set<string>;
  getCurrentPageShapesSorted(): Shape[];
  getSelectedShapeIds(): string[];
  getShapeAndDescendantIds(ids: string[]): Set<string>;
  getShape(id: string): Shape | undefined;
  getShapePageBounds(id: string): Bounds | undefined;
  getShapeUtil(shape: Shape): { getText(shape: Shape): string | undefined };
  getBindingsFromShape(id: string, type: 'arrow'): { toId: string; props: { terminal: string } }[];
  getViewportPageBounds(): Bounds;
  isShapeOrAncestorLocked(id: string): boolean;
  isShapeHidden(id: string): boolean;
  pageToScreen(point: Point): Point;
  createShape(shape: object): void;
  createBindings(bindings: object[]): void;
  updateShape(shape: object): void;
  resizeShape(id: string, scale: Point): void;
  nudgeShapes(ids: string[], by: Point): void;
  deleteShapes(ids: string[]): void;
  markHistoryStoppingPoint(): void;
  run(steps: () => void): void;
};

/** The editor is the value of a React context above the canvas. */
export function reachEditor(surface: Element): Editor | undefined {
  const canvas = surface.matches('.tl-container') && surface.querySelector('.tl-canvas');
  if (!canvas) return undefined;
  return fibersOf(canvas)
    .map(({ memoizedProps }) => memoizedProps?.value as Editor | undefined)
    .find((value) => value?.markHistoryStoppingPoint);
}

const PROPERTY = 'props.';

/** Flat, so that a colour can be taken back while a later size stays. */
function fieldsOf({ props = {}, ...record }: StoreRecord): Fields {
  const properties = Object.entries(props).map(([name, value]) => [PROPERTY + name, value]);
  return { ...record, ...Object.fromEntries(properties) };
}

export function tldrawParts({ store }: Editor): Map<unknown, Part> {
  function partOf(record: StoreRecord): Part {
    return {
      fields: fieldsOf(record),
      needs: [record.parentId, record.fromId, record.toId].filter(Boolean),
      write(fields) {
        const current = store.get(record.id) ?? record;
        const next: Shape = { ...current, props: { ...current.props } };
        for (const [name, value] of Object.entries(fields)) {
          if (name.startsWith(PROPERTY)) next.props[name.slice(PROPERTY.length)] = value;
          else Reflect.set(next, name, value);
        }
        store.put([next]);
      },
      drop: () => store.remove([record.id]),
      revive: () => store.put([record]),
    };
  }
  const records = store.allRecords();
  return new Map(
    ['page', 'shape', 'binding']
      .flatMap((type) => records.filter(({ typeName }) => typeName === type))
      .map((record) => [record.id, partOf(record)]),
  );
}
