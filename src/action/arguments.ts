import type { core } from 'zod';
import type { Action } from './define';
import type { JsonObject } from './json';
import { Refusal } from './status';

const ISSUES_SHOWN = 5;
const QUOTED_CHARACTERS = 60;

function explain(
  { path, message, input, code }: core.$ZodIssue,
  secrets: readonly string[],
): string {
  const place = path.join('.') || 'arguments';
  if (input === undefined && code === 'invalid_type') return `${place} is missing.`;
  const cause = `${place}: ${message.replace(/^Invalid input: |\.$/g, '')}`;
  if (typeof input === 'object' || input === undefined || secrets.includes(String(path[0]))) {
    return `${cause}.`;
  }
  return `${cause} (got ${JSON.stringify(input).slice(0, QUOTED_CHARACTERS)}).`;
}

/** Checks arguments against the action's own schema, and fills in its defaults. */
export function parseArguments(action: Action<never>, args: JsonObject): JsonObject {
  const parsed = action.input.safeParse(args, { reportInput: true });
  if (parsed.success) return parsed.data as JsonObject;
  const causes = parsed.error.issues
    .slice(0, ISSUES_SHOWN)
    .map((issue) => explain(issue, action.sensitive ?? []));
  throw new Refusal('INVALID_ARGUMENT', causes.join(' '));
}
