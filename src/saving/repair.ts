import { isJsonObject, type JsonObject } from '../action/json';
import { untrusted } from '../broker/untrusted';
import { stepsInWords } from '../pack-files/abilities';
import type { FileAction } from '../pack-files/format';
import { namesIn } from '../pack-files/template';
import type { CallRecord } from '../store/log-entry';
import { actionOfDraft } from './action-of-draft';
import { type Doings, type Draft, draftOf } from './draft';

/** A call of a pack file's action, and the index of the step at which it stopped. */
export type Stop = { call: CallRecord; pack: string; action: FileAction; step: number };

/** Without the secrets, of which the log has only a mask. */
function givenIn({ call, action }: Stop): JsonObject {
  const args = isJsonObject(call.args) ? call.args : {};
  return Object.fromEntries(
    Object.entries(action.args).flatMap(([name, { secret, default: usual }]) => {
      const value = args[name] ?? usual;
      return secret || value === undefined ? [] : [[name, value]];
    }),
  );
}

/** What the model is told, so that it can finish the action. */
export function briefFor(stop: Stop): string {
  const { call, action, step } = stop;
  const left = stepsInWords({ ...action, start: undefined, steps: action.steps.slice(step) });
  const facts = [
    call.status?.message,
    `Arguments: ${JSON.stringify(givenIn(stop))}`,
    'Steps that are left:',
    ...left,
  ];
  return `The saved action ${action.name} stopped because the page has changed. Do not call it, and do not repeat the steps that ran. Read the page, and do what the steps that are left were meant to do. You are given no secret: if one is needed, say so.\n${untrusted(facts.join('\n'))}`;
}

/** The steps that ran stay. What the model did takes the place of the rest. */
export function draftOfRepair(stop: Stop, doings: Doings): Draft {
  const { action, pack, step } = stop;
  const given = givenIn(stop);
  const left = new Set(namesIn(action.steps.slice(step)).filter((name) => name in action.args));
  const fresh = draftOf(doings, Object.keys(action.args));
  const values = fresh.values.map((typed) => {
    const fits = (name: string): boolean =>
      typed.secret ? !!action.args[name]?.secret : `${given[name]}` === `${typed.value}`;
    const name = [...left].find(fits) ?? Object.keys(given).find(fits);
    if (!name) return { ...typed, asked: typed.secret };
    left.delete(name);
    return { ...typed, name, asked: true };
  });
  const { name, description, start, args, result } = action;
  const repairs = { pack, given, args, result, steps: action.steps.slice(0, step) };
  const draft = { ...fresh, name, description, start, values, repairs };
  const kept = doings.acts.length > 0 ? actionOfDraft(draft).args : args;
  const lost = Object.keys(args)
    .filter((key) => !(key in kept))
    .map((key) => ({ what: `The argument ${key}`, why: 'No step uses it any longer.' }));
  return { ...draft, omissions: [...draft.omissions, ...lost] };
}
