import { isJsonObject, type Json, type JsonObject } from '../action/json';
import { Refusal } from '../action/status';

/** `{{name}}` or `{{name.field.0}}`. A backslash before it keeps it as text. */
const PLACEHOLDER = /(\\?)\{\{\s*([\w.-]+)\s*\}\}/g;
const WHOLE = /^\{\{\s*([\w.-]+)\s*\}\}$/;

export type Scope = JsonObject;

type Encode = (text: string, name: string, offset: number) => string;

/** Keeps text from being read as a template. */
export function asLiteral(text: string): string {
  return text.replace(PLACEHOLDER, (placeholder) => placeholder.replace('{{', '\\{{'));
}

function rootOf(path: string): string {
  return path.split('.')[0] ?? '';
}

/** The names that the strings of a value refer to. */
export function namesIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(namesIn);
  if (typeof value !== 'string') return [];
  return [...value.matchAll(PLACEHOLDER)].flatMap(([, escaped, path = '']) =>
    escaped ? [] : rootOf(path),
  );
}

export function valueAt(value: Json | undefined, path: string): Json | undefined {
  return path.split('.').reduce<Json | undefined>((within, key) => {
    const isThere = typeof within === 'object' && within !== null && Object.hasOwn(within, key);
    return isThere ? (within as JsonObject)[key] : undefined;
  }, value);
}

function required(scope: Scope, path: string): Json {
  const value = valueAt(scope, path);
  if (value === undefined) throw new Refusal('FAILED_PRECONDITION', `{{${path}}} has no value.`);
  return value;
}

/** One pass, so a value that looks like a placeholder stays text. */
export function fillText(template: string, scope: Scope, encode: Encode = (text) => text): string {
  return template.replace(
    PLACEHOLDER,
    (placeholder, escaped: string, path: string, offset: number) => {
      if (escaped) return placeholder.slice(1);
      const value = required(scope, path) ?? '';
      return encode(
        typeof value === 'string' ? value : JSON.stringify(value),
        rootOf(path),
        offset,
      );
    },
  );
}

export function mapValues<From, To>(
  object: Record<string, From>,
  map: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

/** The path in a string that is one placeholder and no more. */
export function wholePlaceholder(template: unknown): string | undefined {
  return typeof template === 'string' ? WHOLE.exec(template)?.[1] : undefined;
}

/** A string that is one placeholder and no more becomes the value itself, with its type. */
export function fillValue(template: Json | undefined, scope: Scope): Json {
  if (Array.isArray(template)) return template.map((item) => fillValue(item, scope));
  if (isJsonObject(template)) return mapValues(template, (field) => fillValue(field, scope));
  if (typeof template !== 'string') return template ?? null;
  const path = wholePlaceholder(template);
  return path ? required(scope, path) : fillText(template, scope);
}

/** Hex escapes mean the same in a name and between quotes. */
export function fillSelector(template: string, scope: Scope): string {
  return fillText(template, scope, (text, _, offset) => {
    // A position is a number, which an escape would turn into a name.
    if (/^\d+$/.test(text) && /:nth-[a-z-]+\( *$/.test(template.slice(0, offset))) return text;
    return text.replace(/^\d|\W/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `);
  });
}

/**
 * A value is one path segment or one query value. Only an earlier step's output may begin the
 * address and be taken whole, as a link found on the page must be.
 */
export function fillUrl(
  template: string,
  scope: Scope,
  base: string,
  isArgument: (name: string) => boolean,
): string {
  const address = fillText(template, scope, (text, name, offset) => {
    if (offset === 0 && !isArgument(name)) return text;
    const isInPath = !/[?#]/.test(template.slice(0, offset));
    // No escape helps here: browsers read %2E%2E as "..", and "/" + "" + "/host" as another site.
    if (isInPath && /^\.{0,2}$/.test(text)) {
      throw new Refusal(
        'INVALID_ARGUMENT',
        `${name} cannot be "${text}", as it is part of a path.`,
      );
    }
    return encodeURIComponent(text.toWellFormed());
  });
  const url = URL.parse(address, base);
  if (url) return url.href;
  throw new Refusal('INVALID_ARGUMENT', `${template} does not give a valid address.`);
}
