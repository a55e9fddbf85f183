import { isJsonObject, type Json, type JsonObject } from '../../action/json';

/** The part of JSON Schema that every provider both accepts and shows to its model. */
export type PortableSchema = {
  type?: string;
  description?: string;
  enum?: string[];
  items?: PortableSchema;
  properties?: Record<string, PortableSchema>;
  required?: string[];
  anyOf?: PortableSchema[];
};

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']);

/** Keywords that some provider drops or refuses. They go into the description instead. */
const WORDS = Object.entries({
  minimum: 'at least',
  maximum: 'at most',
  exclusiveMinimum: 'above',
  exclusiveMaximum: 'below',
  multipleOf: 'a multiple of',
  minLength: 'min length',
  maxLength: 'max length',
  minItems: 'min items',
  maxItems: 'max items',
  uniqueItems: 'unique items',
  pattern: 'pattern',
  format: 'format',
  default: 'default',
});

/** References can make a small schema stand for a huge one. Past these, a part is left open. */
const MAX_REFERENCES = 64;
const MAX_DEPTH = 16;

type Walk = { root: JsonObject; references: number };

const converted = new WeakMap<JsonObject, PortableSchema>();

/**
 * Any schema, even an invalid one from a page, as a portable one that accepts no less. The broker
 * still checks arguments against the original.
 */
export function portableSchema(schema: JsonObject): PortableSchema {
  const portable = converted.get(schema) ?? convert(schema, { root: schema, references: 0 }, []);
  converted.set(schema, portable);
  return portable;
}

function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

function referenced({ $ref }: JsonObject, walk: Walk): Json | undefined {
  if (typeof $ref !== 'string' || !$ref.startsWith('#')) return undefined;
  if (++walk.references > MAX_REFERENCES) return undefined;
  return $ref
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<Json | undefined>((node, step) => (node as JsonObject | undefined)?.[step], walk.root);
}

function convert(node: Json | undefined, walk: Walk, ancestors: JsonObject[]): PortableSchema {
  if (!isJsonObject(node)) return {};
  const types = [node.type].flat().filter((type): type is string => TYPES.has(type as string));
  if (ancestors.includes(node) || ancestors.length > MAX_DEPTH) {
    return types.length === 1 ? withItems({ type: types[0] }) : {};
  }
  const child = (inner: Json | undefined): PortableSchema =>
    convert(inner, walk, [...ancestors, node]);

  const own = { ...valuesOf(node), ...childrenOf(node, child) };
  if (types.length === 1) own.type = types[0];
  else if (types.length > 1) own.anyOf ??= types.map((type) => withItems({ type }));
  const bases = [referenced(node, walk), ...listOf(node.allOf)].filter(isJsonObject);
  const merged = [...bases.map(child), own].reduce(merge);

  const required = [...new Set([merged.required ?? [], listOf(node.required)].flat())].filter(
    (key): key is string => typeof key === 'string' && Object.hasOwn(merged.properties ?? {}, key),
  );
  const description = describe(node, merged);
  return withItems({
    ...merged,
    ...(description && { description }),
    ...(required.length > 0 && { required }),
  });
}

function allowedValues(node: JsonObject): readonly Json[] {
  return node.const === undefined ? listOf(node.enum) : [node.const];
}

function valuesOf(node: JsonObject): PortableSchema {
  const values = allowedValues(node);
  const strings = values.filter((value) => typeof value === 'string');
  if (strings.length === 0 || strings.length < values.length) return {};
  return { type: 'string', enum: [...new Set(strings)] };
}

function childrenOf(
  node: JsonObject,
  child: (inner: Json | undefined) => PortableSchema,
): PortableSchema {
  const properties = Object.entries(objectOf(node.properties));
  const choices = [...listOf(node.anyOf), ...listOf(node.oneOf)];
  const tuple = [...listOf(node.prefixItems), ...listOf(node.items)];
  return {
    ...(properties.length > 0 && {
      properties: Object.fromEntries(properties.map(([key, inner]) => [key, child(inner)])),
    }),
    ...(choices.length > 0 && { anyOf: choices.map(child) }),
    ...(isJsonObject(node.items) && { items: child(node.items) }),
    ...(tuple.length > 0 && { items: { anyOf: tuple.map(child) } }),
  };
}

function merge(base: PortableSchema, over: PortableSchema): PortableSchema {
  return {
    ...base,
    ...over,
    ...(base.properties && { properties: { ...base.properties, ...over.properties } }),
    ...(base.required && { required: [...base.required, ...(over.required ?? [])] }),
  };
}

/** OpenAI and Gemini refuse an array that does not say what it holds. */
function withItems(schema: PortableSchema): PortableSchema {
  return schema.type === 'array' ? { ...schema, items: schema.items ?? {} } : schema;
}

function describe(node: JsonObject, merged: PortableSchema): string {
  const rules = WORDS.filter(([keyword]) => node[keyword] !== undefined).map(
    ([keyword, words]) => `${words} ${JSON.stringify(node[keyword])}`,
  );
  const values = allowedValues(node);
  if (values.length > 0 && !merged.enum) rules.push(`one of ${JSON.stringify(values)}`);
  const text = typeof node.description === 'string' ? node.description : (merged.description ?? '');
  return rules.length > 0 ? `${text} (${rules.join(', ')})`.trim() : text;
}
