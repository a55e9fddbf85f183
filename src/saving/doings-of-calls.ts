import { isJsonObject, type JsonObject } from '../action/json';
import type { BuiltIns } from '../pack-files/abilities';
import { withoutSecrets } from '../page/secrets';
import type { CallRecord } from '../store/log-entry';
import type { Act, Doings, Omission } from './draft';

const REPEATABLE = new Set(['click', 'fill', 'press', 'drag', 'navigate', 'wait_for', 'edit_text']);

function argumentsOf({ args }: CallRecord): JsonObject {
  return isJsonObject(args) ? args : {};
}

/** An address of the site without its origin, unless it is another site's or holds a secret. */
export function pathOn(origin: string, address: string): string | undefined {
  const url = URL.parse(address, origin);
  if (url?.origin !== origin || withoutSecrets(url.href) !== url.href) return undefined;
  return url.pathname.startsWith('//') ? url.href : url.pathname + url.search + url.hash;
}

function siteOf({ action, intent, site }: CallRecord): string {
  return (action === 'navigate' && intent?.leadsTo?.[0]) || site;
}

function whyNot(call: CallRecord, origin: string, builtIns: BuiltIns): string | undefined {
  const { action, intent, status, state, undone } = call;
  const { ref, url, new_tab, ...rest } = argumentsOf(call);
  const builtIn = builtIns(action);
  if (status || state !== 'done') return 'It did not succeed.';
  if (undone) return 'It was undone.';
  if (action === 'hover' || action === 'scroll') return 'The log does not say what it aimed at.';
  if (!intent && action !== 'wait_for') return 'It only read the page.';
  if (siteOf(call) !== origin) return 'It was on another site.';
  if (action === 'upload') return 'Files are not saved.';
  if (intent?.steps) return 'It is made of other calls. Choose those.';
  if (intent?.secret && action !== 'fill') return 'It held a secret.';
  if (!builtIn) return undefined;
  if (!REPEATABLE.has(action)) return 'It depends on how things stood at that moment.';
  if (new_tab) return 'An action stays in its tab.';
  if (typeof url === 'string' && withoutSecrets(url) !== url) return 'Its address holds a secret.';
  const hasSecondRef = action === 'drag' && Object.values(rest).some((v) => /^e\d+$/.test(`${v}`));
  if (hasSecondRef || (ref && !intent?.locator)) return 'Its target could not be found again.';
  return undefined;
}

function actOf(call: CallRecord, builtIns: BuiltIns): Act {
  const { action, intent } = call;
  if (!builtIns(action)) return { action, served: true, args: argumentsOf(call) };
  const { ref, ...given } = argumentsOf(call);
  const { value: _, ...valueless } = given;
  const args = intent?.secret ? valueless : given;
  return { action, on: ref ? intent?.locator : undefined, args, secret: intent?.secret };
}

/** `address` is where the tab was before the first call, if that is known. */
export function doingsOfCalls(calls: CallRecord[], builtIns: BuiltIns, address?: string): Doings {
  const parents = new Set(calls.map(({ parentId }) => parentId));
  const leaves = calls
    .filter(({ id }) => !parents.has(id))
    .toSorted((one, other) => (one.id < other.id ? -1 : 1));
  const writes = leaves.filter(({ intent, status }) => intent && !status);
  const first = writes.find(({ action }) => action !== 'navigate') ?? writes.at(-1);
  const origin = first && siteOf(first);
  if (!origin) throw new Error('None of these calls changed a page, so there is nothing to save.');

  const acts: Act[] = [];
  const omissions: Omission[] = [];
  for (const call of leaves) {
    const why = whyNot(call, origin, builtIns);
    if (why) omissions.push({ what: call.intent?.summary ?? call.action, why });
    else acts.push(actOf(call, builtIns));
  }
  const opensPage = acts[0]?.action === 'navigate' && /^(https?:|\/)/.test(`${acts[0].args.url}`);
  const start = address && !opensPage ? pathOn(origin, address) : undefined;
  return { origin, start, acts, omissions };
}
