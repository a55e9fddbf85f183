import { matchesUrl } from '../action/applies';
import { parseArguments } from '../action/arguments';
import type { DocumentContext } from '../action/context';
import type { Action, PageWorldPack } from '../action/define';
import { reportingContext } from '../action/delegate';
import { describeAction, describePack } from '../action/description';
import type { JsonObject } from '../action/json';
import { SERVED_PREFIX } from '../action/wire';
import { modelContext, SERVED_DIRECTLY, type Tool } from './model-context';
import { hostInPageWorld } from './pack-in-page-world';
import { toPage, toRegistry } from './world-bridge';

/** The broker knows a page's schemas only as JSON, so their full check happens here. */
function checked(action: Action<DocumentContext>): Action<DocumentContext> {
  const parse = (input: unknown): JsonObject => parseArguments(action, input as JsonObject);
  return action.effect === 'read'
    ? { ...action, run: (input, context) => action.run(parse(input), context) }
    : { ...action, prepare: (input, context) => action.prepare(parse(input), context) };
}

/** For other agents, which know neither plans nor refs. */
function registerTool(action: Action<DocumentContext>, signal?: AbortSignal): void {
  const noRefs = (): never => {
    throw new Error('Only Siterig has refs.');
  };
  const context: DocumentContext = {
    ...reportingContext(signal ?? new AbortController().signal, () => {}),
    elementOf: noRefs,
    refOf: noRefs,
    onUndo() {},
  };
  const { name, description, effect, inputSchema } = describeAction(action);
  const tool: Tool = {
    name,
    description,
    inputSchema,
    annotations: { readOnlyHint: effect === 'read' },
    [SERVED_DIRECTLY]: true,
    execute: async (input) =>
      action.effect === 'read'
        ? action.run(input, context)
        : (await action.prepare(input, context)).commit(context),
  };
  // A name that is taken there is still served to Siterig.
  modelContext()
    ?.registerTool(tool, { signal })
    ?.catch(() => {});
}

/**
 * Offers a page's own actions to Siterig until `signal` fires. It works whether the site is turned
 * on before or after the page loads, and does nothing in a browser without the extension.
 */
export function servePack(pack: PageWorldPack, { signal }: { signal?: AbortSignal } = {}): void {
  if (signal?.aborted) return;
  const served = { ...pack, name: SERVED_PREFIX + pack.name, actions: pack.actions.map(checked) };
  const description = describePack(served);
  const isLive = (): boolean => matchesUrl(pack, location.href) && (pack.when?.() ?? true);
  hostInPageWorld(served, signal);
  toPage.listen((message) => {
    if (message.kind === 'describe' && isLive()) {
      toRegistry.send({ kind: 'pack', pack: description });
    }
  }, signal);
  // modelContext has no way to say where a tool applies.
  if (!pack.matches && !pack.when)
    for (const action of served.actions) registerTool(action, signal);
  toRegistry.send({ kind: 'changed' });
  signal?.addEventListener('abort', () => toRegistry.send({ kind: 'changed' }));
}
