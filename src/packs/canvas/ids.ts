/** Counted across the document, so that an id from one canvas names nothing on another. */
let count = 0;

/**
 * Short names for a scene's objects. One is given out only when a caller is shown its object, so an
 * id remembered from before a reload is refused until the canvas has been read again.
 */
export class Ids {
  private readonly keys = new Map<string, unknown>();
  private readonly ids = new Map<unknown, string>();

  keyOf(id: string): unknown {
    return this.keys.get(id);
  }

  idOf(key: unknown): string {
    let id = this.ids.get(key);
    if (id) return id;
    do id = `s${++count}`;
    while (this.keys.has(id));
    this.name(key, id);
    return id;
  }

  name(key: unknown, id: string): void {
    this.ids.delete(this.keys.get(id));
    this.keys.set(id, key);
    this.ids.set(key, id);
  }
}

const bySurface = new WeakMap<Element, Ids>();

export function idsOf(surface: Element): Ids {
  const ids = bySurface.get(surface) ?? new Ids();
  bySurface.set(surface, ids);
  return ids;
}
