import { toJSONSchema } from 'zod';
import type { Action, PackOf } from './define';
import type { JsonObject } from './json';

/** A JSON Schema with one property for each argument. */
export type InputSchema = JsonObject & {
  type: 'object';
  properties: Record<string, JsonObject>;
  required?: string[];
};

/** An action as every caller sees it. */
export type ActionDescription = {
  name: string;
  description: string;
  effect: 'read' | 'write';
  inputSchema: InputSchema;
};

export type PackDescription = { name: string; description: string; actions: ActionDescription[] };

export function describeAction({
  name,
  description,
  effect,
  input,
}: Action<never>): ActionDescription {
  const { $schema: _, ...schema } = toJSONSchema(input, {
    io: 'input',
    // zod spells out the safe range of every integer, which costs tokens and tells a model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { name, description, effect, inputSchema: schema as InputSchema };
}

export function describePack({ name, description, actions }: PackOf<never>): PackDescription {
  return { name, description, actions: actions.map(describeAction) };
}
