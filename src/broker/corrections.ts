import { isJsonObject, type Json } from '../action/json';
import type { FieldChange } from '../action/plan';
import type { Answer } from './contract';

function replaceAt(value: Json | undefined, path: (string | number)[], replacement: string): Json {
  const [key, ...rest] = path;
  if (key === undefined) return replacement;
  if (Array.isArray(value)) {
    return value.map((item, index) => (index === key ? replaceAt(item, rest, replacement) : item));
  }
  if (!isJsonObject(value) || !Object.hasOwn(value, key)) return value ?? null;
  return { ...value, [key]: replaceAt(value[key], rest, replacement) };
}

/** The arguments with the values that the person changed on the approval; the same object if none. */
export function corrected(args: Json, fields: FieldChange[] = [], answer?: Answer): Json {
  return fields.reduce((result, { path, after }, index) => {
    const correction = answer?.corrections?.[index] ?? after;
    return path && correction !== after ? replaceAt(result, path, correction) : result;
  }, args);
}
