import { Refusal } from './status';

/** The toggle that covers sending a form, whichever action sends it. */
export const SUBMIT_FORM = 'submit_form';

/** Finds an element again after its ids, classes and position have changed. */
export type Locator = { role: string; name: string; context?: string };

/** One row of the table that an approval shows for a form. */
export type FieldChange = {
  label: string;
  before: string;
  after: string;
  /** Where `after` sits in the call's arguments. With it, the person can correct the value. */
  path?: (string | number)[];
};

/** What the gate, the approval and the log know about a write before it happens. */
export type Intent = {
  /** The act in words, without the site: "Click Delete in row Alice". */
  summary: string;
  undoable?: boolean;
  diff?: { before: string; after: string };
  fields?: FieldChange[];
  /** For an action made of other calls: each of them in words. */
  steps?: string[];
  locator?: Locator;
  /** For an action that changes another tab than the current one: the origin whose toggles count. */
  site?: string;
  /** The other origins that the act leads to. */
  leadsTo?: string[];
  /** Toggles that apply beside the action's own: `SUBMIT_FORM`, or the actions of its steps. */
  alsoNeeds?: string[];
  /** The action's `sensitive` arguments may hold a secret this time, so they and `fields` stay out of the log. */
  secret?: boolean;
};

export type Plan<Output, Context> = Intent & {
  /**
   * What the act is aimed at: elements, offsets, a version number. Objects count by identity.
   * `prepare` runs again just before `commit`, and any difference refuses the call.
   */
  target?: readonly unknown[];
  commit(context: Context): Output | Promise<Output>;
};

/** A plan as it travels between worlds. */
export type PlanView = Intent & { target: string[] };

const identities = new WeakMap<object, string>();
let identityCount = 0;

function identify(part: unknown): string {
  if (typeof part !== 'object' || part === null) return String(part);
  const identity = identities.get(part) ?? `object ${++identityCount}`;
  identities.set(part, identity);
  return identity;
}

export function viewOf({ commit: _, target = [], ...intent }: Plan<unknown, never>): PlanView {
  // Through JSON, so that the view equals its copy from another world.
  return JSON.parse(JSON.stringify({ ...intent, target: target.map(identify) }));
}

/** What the page's world may say of a plan. The rest would let a page ask for grants of its own. */
export function inPageWords({ summary, undoable, diff, target, alsoNeeds }: PlanView): PlanView {
  const submits = alsoNeeds?.includes(SUBMIT_FORM) ? { alsoNeeds: [SUBMIT_FORM] } : {};
  return JSON.parse(JSON.stringify({ summary, undoable, diff, target, ...submits }));
}

export function targetChanged(): Refusal {
  return new Refusal(
    'FAILED_PRECONDITION',
    'The target changed before the call could run, so nothing was done. Read it again.',
  );
}
