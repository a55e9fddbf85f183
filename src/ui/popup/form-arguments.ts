import type { InputSchema } from '../../action/description';
import { isJsonObject, type Json, type JsonObject } from '../../action/json';

/** How a person enters an argument. JSON serves for whatever has no simpler form. */
export type Control =
  | { kind: 'text' | 'number' | 'json' }
  | { kind: 'choice'; options: readonly Json[] }
  | { kind: 'lines'; item: 'text' | 'number' };

function typesOf(schema: JsonObject): unknown[] {
  const variants = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(variants)) return variants.filter(isJsonObject).flatMap(typesOf);
  return [schema.type].flat().filter((type) => type !== 'null');
}

export function controlFor(schema: Json | undefined): Control {
  if (!isJsonObject(schema)) return { kind: 'json' };
  if (Array.isArray(schema.enum)) return { kind: 'choice', options: schema.enum };
  if (schema.const !== undefined) return { kind: 'choice', options: [schema.const] };
  const types = typesOf(schema);
  if (types.includes('string')) return { kind: 'text' };
  if (types.length !== 1) return { kind: 'json' };
  if (types[0] === 'boolean') return { kind: 'choice', options: [true, false] };
  if (types[0] === 'number' || types[0] === 'integer') return { kind: 'number' };
  const { kind: item } = controlFor(types[0] === 'array' ? schema.items : undefined);
  return item === 'text' || item === 'number' ? { kind: 'lines', item } : { kind: 'json' };
}

/** What is not a number goes on as text, for the broker to refuse in its own words. */
function numberOrText(text: string): Json {
  return /^[\d.e+-]+$/i.test(text.trim()) && Number.isFinite(Number(text)) ? Number(text) : text;
}

function parse(name: string, control: Control, text: string): Json {
  if (control.kind === 'text') return text;
  if (control.kind === 'choice' && control.options.includes(text)) return text;
  if (control.kind === 'number') return numberOrText(text);
  if (control.kind === 'lines') {
    if (control.item === 'text') return text.split('\n').filter(Boolean);
    return text
      .split(/\s+|,\s/)
      .filter(Boolean)
      .map(numberOrText);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON: ${(error as Error).message}`);
  }
}

/** A blank control leaves its argument out, except that required text may be empty. */
export function argumentsFrom(schema: InputSchema, form: FormData): JsonObject {
  return Object.fromEntries(
    Object.entries(schema.properties).flatMap(([name, property]) => {
      const control = controlFor(property);
      const text = String(form.get(name) ?? '');
      const given = text || (control.kind === 'text' && schema.required?.includes(name));
      return given ? [[name, parse(name, control, text)]] : [];
    }),
  );
}
