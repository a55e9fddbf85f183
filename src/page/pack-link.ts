import type { CallContext } from '../action/context';
import { deliver } from '../action/delegate';
import { limits } from '../action/limits';
import { inPageWords, type PlanView } from '../action/plan';
import { type StatusCode, toStatus } from '../action/status';
import { type Invocation, type Reply, SERVED_PREFIX } from '../action/wire';
import { elementOf, refOf } from './refs';
import { type PageToRegistry, toPage, toRegistry } from './world-bridge';

/** Past this, a page is flooding the log. */
const REPORTS_PER_REQUEST = 200;

type Pending = {
  invocation: Invocation;
  context: CallContext;
  accepted: boolean;
  reports: number;
  settle(reply: Reply): void;
};

export type PageWorldLink = {
  servedPacks(): unknown[];
  invoke(invocation: Invocation, context: CallContext): Promise<Reply>;
};

function refusal(code: StatusCode, message: string): Reply {
  return { status: { code, message } };
}

function isTooLong({ pack }: Invocation, json: string): boolean {
  return pack.startsWith(SERVED_PREFIX) && new Blob([json]).size > limits.servedResultBytes;
}

function screen(reply: Reply, invocation: Invocation, json: string): Reply {
  if (isTooLong(invocation, json)) {
    const ran = invocation.phase === 'prepare' ? '' : 'The action ran. ';
    const limit = `${limits.servedResultBytes / 1024} KiB`;
    return refusal('RESOURCE_EXHAUSTED', `${ran}Its answer is over a page's limit of ${limit}.`);
  }
  if (invocation.phase !== 'prepare' || 'status' in reply) return reply;
  return { value: inPageWords(reply.value as PlanView) };
}

function answerFind(id: number, ref: string | undefined, event: Event): void {
  try {
    if (ref) toPage.send({ kind: 'found', id, ref }, elementOf(ref));
    else toPage.send({ kind: 'found', id, ref: refOf(event.composedPath()[0] as Element) });
  } catch (error) {
    toPage.send({ kind: 'found', id, status: toStatus(error) });
  }
}

/** The registry's end of the bridge. The page is heard only about a request that is under way. */
export function linkPageWorld(
  load: (pack: string) => Promise<void>,
  onPacksChanged: () => void,
): PageWorldLink {
  const pending = new Map<number, Pending>();
  let described: unknown[] | undefined;
  let lastId = 0;

  function receive(message: PageToRegistry, event: CustomEvent<string>): void {
    if (message.kind === 'changed') onPacksChanged();
    if (message.kind === 'pack') described?.push(message.pack);
    const request = 'id' in message ? pending.get(message.id) : undefined;
    if (!request) return;
    if (message.kind === 'accepted') request.accepted = true;
    if (message.kind === 'find') answerFind(message.id, message.ref, event);
    if (message.kind === 'reply') {
      request.settle(screen(message.reply, request.invocation, event.detail));
    }
    if (message.kind === 'report' && request.reports++ < REPORTS_PER_REQUEST) {
      if (!isTooLong(request.invocation, event.detail)) deliver(message.report, request.context);
    }
  }

  /** Resolves to nothing if no host in the page takes the request. */
  function offer(invocation: Invocation, context: CallContext): Promise<Reply | undefined> {
    const id = ++lastId;
    const cancel = (): void => {
      toPage.send({ kind: 'cancel', id });
      pending.get(id)?.settle(refusal('CANCELLED', 'Stopped.'));
    };
    context.signal.addEventListener('abort', cancel);
    return new Promise<Reply | undefined>((settle) => {
      const request = { invocation, context, settle, accepted: false, reports: 0 };
      pending.set(id, request);
      toPage.send({ kind: 'invoke', id, invocation });
      if (!request.accepted) settle(undefined);
    }).finally(() => {
      pending.delete(id);
      context.signal.removeEventListener('abort', cancel);
    });
  }

  toRegistry.listen(receive);
  return {
    servedPacks() {
      const packs: unknown[] = [];
      described = packs;
      toPage.send({ kind: 'describe' });
      described = undefined;
      return packs;
    },
    async invoke(invocation, context) {
      let reply = await offer(invocation, context);
      if (!reply && !invocation.pack.startsWith(SERVED_PREFIX)) {
        await load(invocation.pack);
        if (context.signal.aborted) return refusal('CANCELLED', 'Stopped before it ran.');
        reply = await offer(invocation, context);
      }
      return reply ?? refusal('NOT_FOUND', 'The page no longer answers for that action.');
    },
  };
}
