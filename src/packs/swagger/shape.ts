import type { Payload, Schema } from './system';

/** Schemas can hold themselves, and the top of a type is what a caller needs. */
const DEEPEST = 4;

function fieldsOf(
  { properties = {}, required, additionalProperties }: Schema,
  depth: number,
): string {
  const fields = Object.entries(properties).map(([name, field]) => {
    const mark = Array.isArray(required) && required.includes(name) ? '' : '?';
    return `${name}${mark}: ${shapeOf(field, depth + 1)}`;
  });
  if (typeof additionalProperties === 'object') {
    fields.push(`[key]: ${shapeOf(additionalProperties, depth + 1)}`);
  }
  return `{${fields.join(', ')}}`;
}

/** A schema in the manner of a TypeScript type, which takes far fewer tokens. */
export function shapeOf(schema: Schema, depth = 0): string {
  const { $ref, type, format, items, allOf } = schema;
  if ($ref) return $ref.slice($ref.lastIndexOf('/') + 1);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join('|');
  const parts = allOf ?? schema.oneOf ?? schema.anyOf;
  const hasFields = schema.properties || schema.additionalProperties;
  if (depth > DEEPEST && (parts || items || hasFields)) return '…';
  if (parts) return parts.map((part) => shapeOf(part, depth + 1)).join(allOf ? '&' : '|');
  if (items) return `[${shapeOf(items, depth + 1)}]`;
  if (hasFields) return fieldsOf(schema, depth);
  return [type ?? 'any'].flat().join('|') + (format ? `(${format})` : '');
}

/** JSON where the operation offers it. */
export function mediaTypeOf({ content = {} }: Payload): string | undefined {
  const types = Object.keys(content);
  return types.find((type) => type.includes('json')) ?? types[0];
}

export function schemaOf(payload: Payload): Schema | undefined {
  return payload.schema ?? payload.content?.[mediaTypeOf(payload) ?? '']?.schema;
}
