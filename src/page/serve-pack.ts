import { matchesUrl } from '../action/applies';
import { parseArguments } from '../action/arguments';
import type { DocumentContext } from '../action/context';
import type { Action, PageWorldPack } from '../action/define';
import { describePack } from '../action/description';
import type { JsonObject } from '../action/json';
import { SERVED_PREFIX } from '../action/wire';
import { hostInPageWorld } from './pack-in-page-world';
import { toPage, toRegistry } from './world-bridge';

/** The broker knows a page's schemas only as JSON, so their full check happens here. */
function checked(action: Action<DocumentContext>): Action<DocumentContext> {
  const parse = (input: unknown): JsonObject => parseArguments(action, input as JsonObject);
  return action.effect === 'read'
    ? { ...action, run: (input, context) => action.run(parse(input), context) }
    : { ...action, prepare: (input, context) => action.prepare(parse(input), context) };
}

/**
 * Offers a page's own actions to Siterig until `signal` fires. It works whether the site is turned
 * on before or after the page loads, and does nothing in a browser without the extension.
 */
export function servePack(pack: PageWorldPack, { signal }: { signal?: AbortSignal } = {}): void {
  if (signal?.aborted) return;
  const served = { ...pack, name: SERVED_PREFIX + pack.name, actions: pack.actions.map(checked) };
  const description = describePack(served);
  hostInPageWorld(served, signal);
  toPage.listen((message) => {
    if (message.kind === 'describe' && matchesUrl(pack, location.href) && (pack.when?.() ?? true)) {
      toRegistry.send({ kind: 'pack', pack: description });
    }
  }, signal);
  toRegistry.send({ kind: 'changed' });
  signal?.addEventListener('abort', () => toRegistry.send({ kind: 'changed' }));
}
