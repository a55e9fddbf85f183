import type { DocumentContext } from '../action/context';
import type { PackOf } from '../action/define';
import { reportingContext } from '../action/delegate';
import { createHost } from '../action/host';
import { inPageWords, viewOf } from '../action/plan';
import { Refusal, type Status, toStatus } from '../action/status';
import type { Invocation } from '../action/wire';
import { toPage, toRegistry } from './world-bridge';

type Found = { element: Element; ref?: string; status?: Status };

/** Answers the registry's calls to one pack, from the page's own world. */
export function hostInPageWorld(pack: PackOf<DocumentContext>, signal?: AbortSignal): void {
  const host = createHost(pack, (plan) => inPageWords(viewOf(plan)));
  const running = new Map<number, AbortController>();
  const answers: Found[] = [];

  function find(id: number, ref?: string, element?: Element): Required<Omit<Found, 'status'>> {
    toRegistry.send({ kind: 'find', id, ref }, element);
    const found = answers.pop();
    if (found?.status) throw new Refusal(found.status.code, found.status.message);
    if (!found?.ref) throw new Refusal('NOT_FOUND', 'That element is no longer on the page.');
    return { element: found.element, ref: found.ref };
  }

  async function invoke(id: number, invocation: Invocation): Promise<void> {
    const stop = new AbortController();
    running.set(id, stop);
    toRegistry.send({ kind: 'accepted', id });
    const reply = await host(invocation, {
      ...reportingContext(stop.signal, (report) => toRegistry.send({ kind: 'report', id, report })),
      elementOf: (ref) => find(id, ref).element,
      refOf: (element) => find(id, undefined, element).ref,
    });
    running.delete(id);
    try {
      toRegistry.send({ kind: 'reply', id, reply });
    } catch (error) {
      const message = `The action ran, but its result is not JSON: ${toStatus(error).message}`;
      toRegistry.send({ kind: 'reply', id, reply: { status: { code: 'UNKNOWN', message } } });
    }
  }

  toPage.listen((message, event) => {
    if (message.kind === 'cancel') running.get(message.id)?.abort();
    if (message.kind === 'found' && running.has(message.id)) {
      answers.push({ ...message, element: event.composedPath()[0] as Element });
    }
    if (message.kind === 'invoke' && message.invocation.pack === pack.name) {
      // Two packs of one name must not both run a write.
      event.stopImmediatePropagation();
      void invoke(message.id, message.invocation);
    }
  }, signal);
}
