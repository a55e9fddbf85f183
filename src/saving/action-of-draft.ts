import { dequal } from 'dequal/lite';
import { isJsonObject, type Json } from '../action/json';
import type { Locator } from '../action/plan';
import type { Argument, FileAction, Step } from '../pack-files/format';
import { asLiteral, mapValues, namesIn } from '../pack-files/template';
import { tidy } from '../page/names';
import { valuedRoles } from '../page/roles';
import type { Act, Draft, TypedValue } from './draft';

/** A shorter value, such as "2", is inside other text by chance more often than not. */
const SHORTEST_PART = 3;

/** An argument, and the text that it had when the acts were done. */
type Known = { name: string; text: string };

function literal(value: Json | undefined): Json {
  if (Array.isArray(value)) return value.map(literal);
  if (isJsonObject(value)) return mapValues(value, literal);
  return typeof value === 'string' ? asLiteral(value) : (value ?? null);
}

function indexAsWords(text: string, part: string): number {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    const around = text.charAt(at - 1) + text.charAt(at + part.length);
    if (!/[\p{L}\p{N}]/u.test(around)) return at;
  }
  return -1;
}

/** Puts placeholders where typed values come back. `known` has the latest value first. */
function templateOf(text: string, known: Known[]): string {
  // A locator cuts long text short.
  const isStartOf = (whole: string): boolean =>
    text.length > 40 && text.endsWith('…') && whole.startsWith(text.slice(0, -1));
  const whole = known.find((each) => each.text === text || isStartOf(each.text));
  if (whole) return `{{${whole.name}}}`;
  const parts = known
    .filter((each) => each.text.length >= SHORTEST_PART)
    .toSorted((one, other) => other.text.length - one.text.length);
  for (const part of parts) {
    const at = indexAsWords(text, part.text);
    if (at < 0) continue;
    const [before, after] = [text.slice(0, at), text.slice(at + part.text.length)];
    return `${templateOf(before, parts)}{{${part.name}}}${templateOf(after, parts)}`;
  }
  return asLiteral(text);
}

function targetOf({ role, name, context }: Locator, known: Known[]): Locator {
  const [, row = '', rest = ''] = /^(row )?(.*)$/s.exec(context ?? '') ?? [];
  return {
    role,
    // A field's label was there before anything was typed.
    name: templateOf(name, valuedRoles.has(role) ? [] : known),
    ...(context && { context: row + templateOf(rest, known) }),
  };
}

function knownBefore(index: number, { values, dropped, repairs }: Draft): Known[] {
  const typed = values.filter(({ act, asked }) => asked && act < index && !dropped.includes(act));
  const given = Object.entries(repairs?.given ?? {}).map(([name, value]) => ({ name, value }));
  return [...typed.toReversed(), ...given].flatMap(({ name, value }) => {
    const text = typeof value === 'string' || typeof value === 'number' ? tidy(`${value}`) : '';
    return text ? { name, text } : [];
  });
}

export function stepOf(act: Act, index: number, draft: Draft): Step {
  const known = knownBefore(index, draft);
  const args = mapValues(act.args, literal);
  if (act.action === 'wait_for') args.text = templateOf(`${act.args.text}`, known);
  if (act.action === 'navigate') {
    const [, site = '', rest = ''] = /^(https?:\/\/[^/?#]*)?(.*)$/s.exec(`${act.args.url}`) ?? [];
    const encoded = known.map(({ name, text }) => ({
      name,
      text: encodeURIComponent(text.toWellFormed()),
    }));
    args.url = site + templateOf(rest, encoded);
  }
  for (const { act: own, key, name, asked, secret } of draft.values) {
    if (own === index && (asked || secret)) args[key] = `{{${name}}}`;
  }
  const given = Object.keys(args).length > 0 && { args };
  if (act.served) return { call: act.action, ...given };
  return { do: act.action, ...(act.on && { on: targetOf(act.on, known) }), ...given };
}

function argumentOf({ label, value, secret }: TypedValue, role?: string): Argument {
  if (secret) return { type: 'string', description: label, secret };
  if (Array.isArray(value)) return { type: 'string', description: label, list: true };
  if (typeof value === 'boolean') return { type: 'boolean', description: label };
  const isNumber = role === 'spinbutton' || role === 'slider' || (!role && value === Number(value));
  return { type: role === 'date' ? 'date' : isNumber ? 'number' : 'string', description: label };
}

export function actionOfDraft(draft: Draft): FileAction {
  const { name, acts, dropped, repairs, start } = draft;
  const added = acts.flatMap((act, index) =>
    dropped.includes(index) ? [] : stepOf(act, index, draft),
  );
  if (added.length === 0) throw new Error('Keep at least one step.');
  const asked = draft.values.filter(({ act, asked }) => asked && !dropped.includes(act));
  for (const typed of asked) {
    const first = asked.find((each) => each.name === typed.name);
    if (!dequal(first?.value, typed.value))
      throw new Error(`Two different values are both called ${typed.name}.`);
  }
  const body = {
    ...(start && { start: repairs ? start : asLiteral(start) }),
    steps: [...(repairs?.steps ?? []), ...added],
    ...(repairs?.result !== undefined && { result: repairs.result }),
  };
  const used = namesIn(body);
  const args = [
    ...asked.map((typed) => [typed.name, argumentOf(typed, acts[typed.act]?.on?.role)] as const),
    ...Object.entries(repairs?.args ?? {}).filter(([key]) => used.includes(key)),
  ];
  const description = draft.description.trim() || name.replaceAll('_', ' ');
  return { name, description, args: Object.fromEntries(args), ...body };
}
