import type { Box } from '../geometry';
import type { Part } from '../scene';

export type Binding = { elementId: string; fixedPoint?: [number, number] };

export type Shape = Box & {
  id: string;
  type: string;
  version: number;
  isDeleted: boolean;
  locked: boolean;
  opacity: number;
  strokeColor: string;
  backgroundColor: string;
  frameId: string | null;
  boundElements: { id: string; type: string }[] | null;
  name?: string | null;
  originalText?: string;
  text?: string;
  fontSize?: number;
  fontFamily?: number;
  autoResize?: boolean;
  containerId?: string | null;
  points?: [number, number][];
  elbowed?: boolean;
  startBinding?: Binding | null;
  endBinding?: Binding | null;
};

/** Excalidraw's root component. */
export type App = {
  state: {
    viewModeEnabled: boolean;
    viewBackgroundColor: string;
    selectedElementIds: Record<string, true>;
    currentItemFontFamily: number;
    currentItemFontSize: number;
    currentItemRoughness: number;
    zoom: { value: number };
  } & Record<'scrollX' | 'scrollY' | 'width' | 'height', number>;
  scene: {
    getElement(id: string): Shape | null;
    getElementsIncludingDeleted(): Shape[];
    replaceAllElements(shapes: Shape[]): void;
  };
  actionManager: {
    actions: {
      changeFontSize: {
        perform(shapes: Shape[], state: object, size: unknown, app: App): { elements: Shape[] };
      };
    };
  };
  syncActionResult(result: { captureUpdate: 'IMMEDIATELY' }): void;
};

const randomSeed = (): number => Math.floor(Math.random() * 2 ** 31);

/** Gathers changes, since Excalidraw takes them only as a whole new list of shapes. */
export class Draft {
  private readonly pending = new Map<string, Shape>();

  constructor(private readonly app: App) {}

  get(id: string | null | undefined): Shape | undefined {
    const shape = id && (this.pending.get(id) ?? this.app.scene.getElement(id));
    return shape && !shape.isDeleted ? shape : undefined;
  }

  all(): Shape[] {
    this.flush();
    return this.app.scene.getElementsIncludingDeleted().filter(({ isDeleted }) => !isDeleted);
  }

  /** Collaborators and the history go by the version. */
  update(shape: Shape, fields: object): void {
    const latest = this.pending.get(shape.id) ?? this.app.scene.getElement(shape.id) ?? shape;
    const stamp = { version: latest.version + 1, versionNonce: randomSeed(), updated: Date.now() };
    this.pending.set(shape.id, { ...latest, ...fields, ...stamp });
  }

  create(type: string, fields: object): Shape {
    const shape = {
      id: crypto.getRandomValues(new Uint32Array(3)).join('-'),
      type,
      ...{ x: 0, y: 0, width: 0, height: 0, angle: 0, index: null, roundness: null, link: null },
      ...{ strokeColor: '#1e1e1e', strokeWidth: 2, strokeStyle: 'solid', opacity: 100 },
      ...{ backgroundColor: 'transparent', fillStyle: 'solid', seed: randomSeed() },
      ...{ groupIds: [], frameId: null, boundElements: null, version: 0 },
      ...{ roughness: this.app.state.currentItemRoughness, isDeleted: false, locked: false },
      ...fields,
    };
    this.update(shape, {});
    return shape;
  }

  flush(): void {
    if (this.pending.size === 0) return;
    const { scene } = this.app;
    const fresh = [...this.pending.values()].filter(({ id }) => !scene.getElement(id));
    const shapes = scene
      .getElementsIncludingDeleted()
      .map((old) => this.pending.get(old.id) ?? old);
    for (const shape of fresh) {
      // A label has to come straight after its shape.
      const after = shapes.findLastIndex(
        ({ id }) => !shape.containerId || id === shape.containerId,
      );
      shapes.splice(after + 1, 0, shape);
    }
    this.pending.clear();
    scene.replaceAllElements(shapes);
  }

  /** Setting the font size again makes Excalidraw wrap the text, centre it and grow its shape. */
  layOut(text: Shape): void {
    this.flush();
    const { app } = this;
    const current = this.get(text.id) ?? text;
    const state = { ...app.state, selectedElementIds: {}, editingTextElement: current };
    const { changeFontSize } = app.actionManager.actions;
    this.update(
      text,
      changeFontSize.perform([current], state, text.fontSize, app).elements[0] ?? {},
    );
  }

  parts(): Map<unknown, Part> {
    const bookkeeping = { version: 0, versionNonce: 0, updated: 0, index: 0 };
    return new Map(
      this.all().map((shape) => {
        const ends = [shape.startBinding?.elementId, shape.endBinding?.elementId];
        const part: Part = {
          fields: { ...shape, ...bookkeeping },
          needs: [shape.containerId, shape.frameId, ...ends].filter(Boolean),
          write: (changed) => this.update(shape, changed),
          drop: () => this.update(shape, { isDeleted: true }),
          revive: () => this.update(shape, { isDeleted: false }),
        };
        return [shape.id, part];
      }),
    );
  }
}
