import { parseArguments } from '../action/arguments';
import { isJsonObject, type Json, type JsonObject } from '../action/json';
import { limits } from '../action/limits';
import { Refusal } from '../action/status';
import { definitionOf, type Offer } from './built-in';

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((part) => isDeeperThan(part, depth - 1));
}

/** What holds for the arguments of any action. They are safe to log once this has passed. */
export function checkLimits(args: unknown = {}): Json {
  if (isDeeperThan(args, limits.argumentDepth)) {
    const message = `Arguments may be nested ${limits.argumentDepth} deep.`;
    throw new Refusal('RESOURCE_EXHAUSTED', message);
  }
  const json = JSON.stringify(args);
  // A UTF-16 unit takes at most three bytes, so most arguments need no encoding to pass.
  if (json.length * 3 > limits.argumentBytes && new Blob([json]).size > limits.argumentBytes) {
    throw new Refusal('RESOURCE_EXHAUSTED', `Arguments may be ${limits.argumentBytes / 1e6} MB.`);
  }
  return args as Json;
}

function typesOf(schema: JsonObject): Json[] {
  const options = Array.isArray(schema.anyOf) ? schema.anyOf.filter(isJsonObject) : [];
  return [schema.type ?? [], ...options.map(typesOf)].flat();
}

/** Models often quote a number, a list or an object. Only its exact JSON stands for it. */
function unquoted(text: string, types: Json[]): Json | undefined {
  if (types.includes('string') || text !== text.trim()) return undefined;
  try {
    const value: Json = JSON.parse(text);
    const isNumber =
      Number.isFinite(value) && (types.includes('number') || types.includes('integer'));
    const isWanted = Array.isArray(value)
      ? types.includes('array')
      : isJsonObject(value) && types.includes('object');
    return isNumber || isWanted ? value : undefined;
  } catch {
    return undefined;
  }
}

/** An unknown argument is refused: dropping it would do something other than what was asked. */
export function conform(value: Json, schema: Json | undefined, path: string[] = []): Json {
  if (!isJsonObject(schema)) return value;
  if (typeof value === 'string') {
    const meant = unquoted(value, typesOf(schema));
    return meant === undefined ? value : conform(checkLimits(meant), schema, path);
  }
  if (Array.isArray(value)) {
    return value.map((item, index) => conform(item, schema.items, [...path, String(index)]));
  }
  const { properties, additionalProperties } = schema;
  if (!isJsonObject(value) || !isJsonObject(properties)) return value;
  // These can name more arguments than `properties` does, and the full check knows which.
  const isOpen = ['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'].some(
    (key) => key in schema,
  );
  const conformField = ([key, field]: [string, Json | undefined]): [string, Json | undefined] => {
    const known = Object.hasOwn(properties, key)
      ? properties[key]
      : (additionalProperties ?? isOpen);
    if (known) return [key, field === undefined ? field : conform(field, known, [...path, key])];
    const names = Object.keys(properties).join(', ') || 'none';
    const name = [...path, key].join('.').slice(0, 100);
    throw new Refusal('INVALID_ARGUMENT', `There is no argument ${name}. Known: ${names}.`);
  };
  return Object.fromEntries(Object.entries(value).map(conformField));
}

export function validate(offer: Offer, args: Json): JsonObject {
  if (!isJsonObject(args)) {
    throw new Refusal('INVALID_ARGUMENT', 'The arguments must be one well-formed JSON object.');
  }
  const conformed = conform(args, offer.description.inputSchema) as JsonObject;
  const action = definitionOf(offer);
  return action ? parseArguments(action, conformed) : conformed;
}
