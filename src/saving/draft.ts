import type { Json, JsonObject } from '../action/json';
import type { Locator } from '../action/plan';
import type { FileAction } from '../pack-files/format';

/** Something that was done once, by a caller or by the person. */
export type Act = {
  action: string;
  /** The action is the page's own. */
  served?: boolean;
  on?: Locator;
  args: JsonObject;
  /** It filled a secret field, and `args` has no value. */
  secret?: boolean;
};

/** What cannot be a step. */
export type Omission = { what: string; why: string };

export type Doings = { origin: string; start?: string; acts: Act[]; omissions: Omission[] };

/** A value that an act entered. Values of the same name are one argument. */
export type TypedValue = {
  /** The index of its act, and its key in that act's arguments. */
  act: number;
  key: string;
  name: string;
  label: string;
  value?: Json;
  secret: boolean;
  /** It is an argument. Otherwise the step keeps the value. */
  asked: boolean;
};

/** An action as the person reviews it before it is saved. */
export type Draft = Doings & {
  name: string;
  description: string;
  values: TypedValue[];
  /** The indexes of the acts that the person took out. */
  dropped: number[];
  /** For a repair: what stays of the action, and the arguments of the call that stopped. */
  repairs?: Pick<FileAction, 'steps' | 'args' | 'result'> & { pack: string; given: JsonObject };
};

const LONGEST_NAME = 40;

function identifierOf(label: string): string {
  const words =
    label
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z][a-z0-9]*/g) ?? [];
  return words.slice(0, 5).join('_').slice(0, LONGEST_NAME) || 'value';
}

function keysTypedBy({ action, served, args }: Act): string[] {
  if (served) return Object.keys(args).filter((key) => typeof args[key] !== 'object');
  return action === 'fill' ? ['value'] : [];
}

function typedValuesOf(acts: Act[], taken: string[]): TypedValue[] {
  const names = new Set(taken);
  return acts.flatMap((act, index) =>
    keysTypedBy(act).map((key) => {
      const label = act.on?.name || act.on?.context || key;
      const stem = identifierOf(label);
      let name = stem;
      for (let count = 2; names.has(name); count++) name = `${stem}_${count}`;
      names.add(name);
      const value = act.args[key];
      const isTick = typeof value === 'boolean' || /^(checkbox|switch)$/.test(act.on?.role ?? '');
      const secret = act.secret === true;
      const asked = secret || !(isTick || value === '');
      return { act: index, key, name, label, value, secret, asked };
    }),
  );
}

export function draftOf(doings: Doings, taken: string[] = []): Draft {
  const values = typedValuesOf(doings.acts, taken);
  return { ...doings, name: '', description: '', values, dropped: [] };
}
