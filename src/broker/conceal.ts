import { isJsonObject, type Json } from '../action/json';
import type { CallRecord } from '../store/log-entry';
import { definitionOf, type Offer } from './built-in';
import { secretArgumentsOf } from './installed';

const CONCEALED = '(hidden)';

/** The arguments without those that may hold a secret. `offer` is absent until the call is routed. */
export function concealArguments(args: Json, name: string, offer?: Offer): Json {
  const sensitive = offer ? (definitionOf(offer)?.sensitive ?? []) : secretArgumentsOf(name);
  if (sensitive.length === 0) return args;
  if (!isJsonObject(args)) return CONCEALED;
  // A secret under a misspelt name is a secret still.
  const known = offer?.description.inputSchema.properties ?? {};
  const isSafe = (key: string): boolean => Object.hasOwn(known, key) && !sensitive.includes(key);
  return Object.fromEntries(
    Object.entries(args).map(([key, value]) => [key, isSafe(key) ? value : CONCEALED]),
  );
}

/** A pack file may type its secret into a field that does not look like one, and a page may echo it. */
export function withoutValues(change: Partial<CallRecord>, secrets: string[]): Partial<CallRecord> {
  if (secrets.length === 0) return change;
  const hide = (_: string, value: unknown): unknown =>
    typeof value === 'string'
      ? secrets.reduce((text, secret) => text.replaceAll(secret, CONCEALED), value)
      : value;
  const { args, intent, value, narration, status } = change;
  return {
    ...change,
    ...JSON.parse(JSON.stringify({ args, intent, value, narration }, hide)),
    ...(status && { status: { ...status, message: hide('', status.message) } }),
  };
}
