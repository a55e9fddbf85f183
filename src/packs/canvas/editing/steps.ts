import { Refusal } from '../../../action/status';
import type { Box } from '../geometry';
import type { Ids } from '../ids';
import type { Editable, Scene, SceneObject, Values } from '../scene';
import { invalid } from './edit';
import { fromSheet, toSheet, usualWidth } from './layout';

const ID_PATTERN = /^[\w-]{1,40}$/;
const POSITION_TOLERANCE = 0.05;

function cannot(message: string): Refusal {
  return new Refusal('FAILED_PRECONDITION', message);
}

/** Libraries tidy white space in their own ways. */
function withoutSpace(text = ''): string {
  return text.replace(/\s/g, '');
}

/** The steps of one call, each checked before it is taken and read back after. */
export class Steps {
  readonly touched = new Set<unknown>();
  readonly added = new Set<unknown>();
  /** The ids that the caller chose for new objects. */
  readonly named = new Map<string, unknown>();
  readonly usualWidth: number;
  private listed?: SceneObject[];

  /** `target` is the scene itself, or a rehearsal of it. */
  constructor(
    readonly scene: Scene,
    private readonly target: Editable,
    private readonly ids: Ids,
  ) {
    this.usualWidth = usualWidth(scene.view());
  }

  find(id: string): SceneObject {
    const object = this.lookUp(id);
    if (object) return object;
    throw new Refusal('NOT_FOUND', `There is no object ${id}. Use an id from read_canvas.`);
  }

  reread(object: SceneObject): SceneObject {
    return this.target.object(object.key) ?? object;
  }

  /** Everything on the canvas as this call has left it so far. */
  objects(): SceneObject[] {
    this.listed ??= this.scene.objects();
    return [
      ...this.listed.filter(({ key }) => !this.touched.has(key)),
      ...[...this.touched].flatMap((key) => this.target.object(key) ?? []),
    ];
  }

  boxOf(object: Box): Box {
    return toSheet(object, this.scene.solid);
  }

  add(kind: string, values: Values & Box, id?: string): SceneObject {
    return this.create(id, () => this.target.add(kind, values));
  }

  connect(from: SceneObject, to: SceneObject, values: Values, id?: string): void {
    if (!this.scene.connect) throw invalid('This scene has no arrows.');
    const arrow = this.create(id, () => this.target.connect?.(from.key, to.key, values));
    if (arrow.from !== from.key || arrow.to !== to.key) throw cannot('The arrow did not attach.');
  }

  change(object: SceneObject, values: Values): void {
    this.checkUnlocked(object);
    const lacking = object.lacks?.find((field) => field in values);
    if (lacking) {
      const instead = lacking === 'text' && !this.scene.solid ? ' Add a text over it.' : '';
      throw cannot(`The ${lacking} of this ${object.kind} cannot be set.${instead}`);
    }
    const { x, y, z, width, height } = values;
    if ((object.from ?? object.to) && (x ?? y ?? width ?? height) !== undefined) {
      throw cannot('This arrow follows the objects that it connects. Move those.');
    }
    if (object.kind === 'text' && values.text?.trim() === '') {
      throw invalid('A text cannot be empty. Remove it instead.');
    }
    this.target.change(object.key, values);
    this.touched.add(object.key);

    const now = this.target.object(object.key);
    const isAt = (wanted?: number, actual?: number): boolean =>
      Math.abs((wanted ?? actual ?? 0) - (actual ?? 0)) < POSITION_TOLERANCE;
    const taken =
      now &&
      isAt(x, now.x) &&
      isAt(y, now.y) &&
      isAt(z, now.z) &&
      withoutSpace(values.text ?? now.text) === withoutSpace(now.text);
    if (!taken) throw cannot(`The app did not take the change to this ${object.kind}.`);
  }

  /** Moves an object to where layout has put its box. */
  put(object: SceneObject, box: Box, z?: number): void {
    const position = fromSheet(box, this.scene.solid);
    this.change(object, this.scene.solid && z !== undefined ? { ...position, z } : position);
  }

  remove(object: SceneObject): void {
    this.checkUnlocked(object);
    this.target.remove(object.key);
    this.touched.add(object.key);
    if (this.target.object(object.key)) throw cannot(`The app kept this ${object.kind}.`);
  }

  private lookUp(id: string): SceneObject | undefined {
    const key = this.named.get(id) ?? this.ids.keyOf(id);
    return key === undefined ? undefined : this.target.object(key);
  }

  private create(id: string | undefined, make: () => unknown): SceneObject {
    if (id !== undefined && !ID_PATTERN.test(id)) {
      throw invalid('An id is up to 40 letters, digits, dashes and underscores.');
    }
    if (id !== undefined && this.lookUp(id)) throw invalid(`The id ${id} is taken.`);
    const object = this.target.object(make());
    if (!object) throw cannot('The app did not take the new object.');
    this.touched.add(object.key);
    this.added.add(object.key);
    if (id !== undefined) this.named.set(id, object.key);
    return object;
  }

  private checkUnlocked({ locked, kind }: SceneObject): void {
    if (locked) throw cannot(`This ${kind} is locked. The person can unlock it.`);
  }
}
