import { z } from 'zod';
import type { Json } from '../action/json';
import { fieldsSchema } from '../packs/steps/records';
import { targetSchema } from '../packs/steps/target';

/** The format of a pack file. docs/pack.schema.json is made from it, by its test. */

export const FORMAT_VERSION = 1;

const identifier = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,47}$/, 'Use lower-case letters, digits and _, starting with a letter');
const json = z.json() as z.ZodType<Json>;
const values = z.record(z.string(), json);
const texts = z.record(z.string(), z.string());
const as = identifier.optional().describe("Names this step's output, for {{name}} in later steps.");

const argumentSchema = z.strictObject({
  type: z.enum(['string', 'number', 'integer', 'boolean', 'date']).default('string'),
  description: z.string().min(1).max(500),
  list: z.boolean().optional().describe('A list of such values.'),
  choices: z.array(z.string()).min(1).optional().describe('The only strings allowed.'),
  default: json.optional().describe('Makes the argument optional.'),
  secret: z.boolean().optional().describe('Kept out of approvals and the log.'),
});

export const stepSchemas = {
  do: z.strictObject({
    do: z.string().describe('A built-in action.'),
    on: targetSchema.optional().describe('The element that becomes its ref.'),
    args: values.optional(),
    optional: z.boolean().optional().describe('Skip the step if its target is not there.'),
    as,
  }),
  call: z.strictObject({
    call: z.string().describe("One of the page's own actions."),
    args: values.optional(),
    as,
  }),
  expect: z.strictObject({
    expect: targetSchema,
    text: z.string().optional().describe('Text that it must hold.'),
    absent: z.boolean().default(false),
    seconds: z.number().min(0).max(25).default(5),
    message: z.string().optional().describe('What to say if it is not so.'),
  }),
  extract: z.strictObject({
    extract: z.string().min(1).describe('A selector. Each match is a record.'),
    fields: fieldsSchema.optional().describe('Without fields, a record is its text.'),
    as,
  }),
  request: z.strictObject({
    request: z.string().min(1).describe("A path or an address on the page's origin."),
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).default('GET'),
    headers: texts.optional(),
    json: json.optional(),
    form: texts.optional(),
    path: z
      .string()
      .optional()
      .describe('The part of a JSON answer to keep, such as "data.items".'),
    fields: texts.optional().describe('For each field to keep, its path.'),
    as,
  }),
  each: z.strictObject({
    each: z.string().describe('A list, such as "{{titles}}".'),
    item: identifier.default('item'),
    get steps() {
      return stepsSchema;
    },
    as,
  }),
  pages: z.strictObject({
    pages: targetSchema.describe('The control that leads to the next page.'),
    most: z.int().min(1).max(500).default(50),
    get steps() {
      return stepsSchema;
    },
    as,
  }),
};

type Nesting = { steps: Step[]; as?: string };
type Plain = 'do' | 'call' | 'expect' | 'extract' | 'request';

export type Step =
  | z.output<(typeof stepSchemas)[Plain]>
  | (Nesting & { each: string; item: string })
  | (Nesting & { pages: z.output<typeof targetSchema>; most: number });

export type StepOf<Key extends string> = Extract<Step, Record<Key, unknown>>;

const stepsSchema: z.ZodType<Step[]> = z.lazy(() =>
  z.array(z.union(Object.values(stepSchemas))).min(1),
);

const actionSchema = z.strictObject({
  name: identifier,
  description: z.string().min(1).max(1000),
  args: z.record(identifier, argumentSchema).default({}),
  start: z
    .string()
    .optional()
    .describe('A path or address to open first, unless the tab is there.'),
  steps: stepsSchema,
  result: json.optional().describe("Without it: the last step's output, or what changed."),
});

export const packFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT_VERSION),
  name: z
    .string()
    .regex(/^[a-z0-9][a-z0-9._-]{0,79}$/, 'Use lower-case letters, digits, ".", "_" and "-"'),
  description: z.string().min(1).max(500),
  origins: z
    .array(z.string())
    .min(1)
    .describe(
      'Where it applies, and all that it may reach: "https://a.example", "https://*.a.example" or "*".',
    ),
  paths: z.array(z.string().startsWith('/')).min(1).optional().describe('Only under these paths.'),
  recognise: z.string().min(1).optional().describe('Only on pages where this selector matches.'),
  actions: z.array(actionSchema).min(1).max(64),
});

export type PackFile = z.output<typeof packFileSchema>;
export type FileAction = PackFile['actions'][number];
export type Argument = z.output<typeof argumentSchema>;

/** Every step of an action, nested ones too, each with its path in the action. */
export function allSteps(
  steps: Step[],
  path: (string | number)[] = [],
): { step: Step; path: (string | number)[] }[] {
  return steps.flatMap((step, index) => {
    const own = [...path, 'steps', index];
    return [{ step, path: own }, ...('steps' in step ? allSteps(step.steps, own) : [])];
  });
}
