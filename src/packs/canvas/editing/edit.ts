import { type output, z } from 'zod';
import { Refusal } from '../../../action/status';
import { hexColor } from '../../../page/hex-color';
import type { Values } from '../scene';

/** Beyond this, libraries lose precision or refuse to draw. */
const FARTHEST = 1_000_000;

const lengths = ['x', 'y', 'z', 'dx', 'dy', 'dz', 'gap', 'width', 'height', 'depth'] as const;
const optionalNumber = z.number().optional();

/** One flat shape for every operation: small models and some providers cannot follow a union. */
export const edit = z.strictObject({
  op: z
    .enum(['add', 'change', 'move', 'remove', 'connect', 'place', 'align', 'distribute'])
    .describe('connect draws an arrow from each of ids to the next.'),
  ids: z.array(z.string()).min(1).max(1000).optional().describe('The objects to act on.'),
  id: z.string().optional().describe('add, connect: your own id for the new object.'),
  kind: z.string().optional().describe('add: such as rectangle.'),
  text: z.string().max(10_000).optional().describe('Its text or label.'),
  color: z.string().optional().describe('A CSS colour.'),
  x: optionalNumber,
  y: optionalNumber,
  z: optionalNumber,
  dx: optionalNumber,
  dy: optionalNumber,
  dz: optionalNumber,
  width: optionalNumber,
  height: optionalNumber,
  depth: optionalNumber,
  beside: z.string().optional().describe('add, place: the object to sit next to.'),
  side: z.enum(['right', 'left', 'above', 'below']).optional(),
  gap: optionalNumber,
  edge: z
    .enum(['left', 'center', 'right', 'top', 'middle', 'bottom'])
    .optional()
    .describe('align: the others follow the first of ids.'),
  axis: z.enum(['x', 'y']).optional().describe('For distribute.'),
});

export type Edit = output<typeof edit>;

const valueFields = ['text', 'color', 'x', 'y', 'z', 'width', 'height', 'depth'] as const;

const fieldsOf: Record<Edit['op'], readonly (keyof Edit)[]> = {
  add: ['kind', ...valueFields, 'beside', 'side', 'gap'],
  change: ['ids', ...valueFields],
  move: ['ids', 'x', 'y', 'z', 'dx', 'dy', 'dz'],
  remove: ['ids'],
  connect: ['ids', 'text', 'color'],
  place: ['ids', 'beside', 'side', 'gap'],
  align: ['ids', 'edge'],
  distribute: ['ids', 'axis', 'gap'],
};

export function invalid(message: string): Refusal {
  return new Refusal('INVALID_ARGUMENT', message);
}

/** An argument that would be ignored is refused, or its caller would think that it had worked. */
export function checkFields(given: Edit, solid: boolean): void {
  const allowed: readonly string[] = fieldsOf[given.op];
  const stray = Object.keys(given).find((field) => !['op', 'id', ...allowed].includes(field));
  if (stray) throw invalid(`It takes ${allowed.join(', ')}, and not ${stray}.`);
  if (!solid && (given.z || given.dz || given.depth)) {
    throw invalid('This canvas is flat: it has no z or depth.');
  }
  const far = lengths.find((field) => Math.abs(given[field] ?? 0) > FARTHEST);
  if (far) throw invalid(`${far} must lie within ${FARTHEST} of 0.`);
  const empty = (['width', 'height', 'depth'] as const).find((field) => (given[field] ?? 1) <= 0);
  if (empty) throw invalid(`${empty} must be more than 0.`);
}

export function valuesOf(given: Edit): Values {
  const values: Values = Object.fromEntries(
    valueFields.filter((field) => field in given).map((field) => [field, given[field]]),
  );
  if (values.text) values.text = values.text.replace(/\r\n?/g, '\n');
  if (values.color === undefined) return values;
  const color = hexColor(values.color);
  if (color) return { ...values, color };
  throw invalid(`${JSON.stringify(values.color)} is not a CSS colour. Use a name, or "#rrggbb".`);
}
