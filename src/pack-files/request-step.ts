import type { Json, JsonObject } from '../action/json';
import { Refusal } from '../action/status';
import type { StepOf } from './format';
import { fillText, fillValue, mapValues, type Scope, valueAt } from './template';

type RequestStep = StepOf<'request'>;

/** The headers and body of a request, with each value encoded for its place. */
export function contentOf({ headers = {}, json, form }: RequestStep, scope: Scope): JsonObject {
  const filled = (texts: Record<string, string>): Record<string, string> =>
    mapValues(texts, (text) => fillText(text, scope));
  const own = filled(headers);
  for (const [name, value] of Object.entries(own)) {
    if (!/[^\t\x20-\x7e]/.test(value)) continue;
    throw new Refusal('INVALID_ARGUMENT', `The header ${name} may hold only one line of ASCII.`);
  }
  if (json === undefined && !form) return { headers: own };
  const [type, body] = form
    ? ['application/x-www-form-urlencoded', String(new URLSearchParams(filled(form)))]
    : ['application/json', JSON.stringify(fillValue(json, scope))];
  const hasType = Object.keys(own).some((name) => name.toLowerCase() === 'content-type');
  return { headers: hasType ? own : { ...own, 'content-type': type }, body };
}

/** The part of an answer that the step keeps. */
export function keptOf({ path, fields }: RequestStep, answer: Json): Json {
  const part = path ? valueAt(answer, path) : answer;
  if (part === undefined) throw new Refusal('FAILED_PRECONDITION', `The answer has no ${path}.`);
  if (!fields) return part;
  const pick = (record: Json): Json => mapValues(fields, (field) => valueAt(record, field) ?? null);
  return Array.isArray(part) ? part.map(pick) : pick(part);
}
