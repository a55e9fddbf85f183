import { hook } from '../hook';
import { countStep, dropWork, finishWork, startWork, type Work } from './causes';

/** A socket or a worker owes no answer, so one is expected for this long only. */
const REPLY_MILLISECONDS = 400;

type Scheduler = 'setTimeout' | 'setInterval' | 'requestAnimationFrame';

function hookScheduler(name: Scheduler, scheduled: Map<number, Work>): void {
  const kind = name === 'requestAnimationFrame' ? 'frame' : 'timer';
  hook(window, name, (proceed, args) => {
    const [callback, wait] = args;
    if (typeof callback !== 'function') return proceed();
    const schedule = (): void => {
      const work = startWork(kind, Math.max(Number(wait) || 0, 0));
      if (work) scheduled.set(id, work);
    };
    args[0] = function (this: unknown, ...values: unknown[]): unknown {
      finishWork(scheduled.get(id));
      scheduled.delete(id);
      if (name === 'setInterval') schedule();
      return Reflect.apply(callback, this, values);
    };
    const id: number = proceed();
    schedule();
    return id;
  });
}

function hookTimers(): void {
  const timers = new Map<number, Work>();
  const frames = new Map<number, Work>();
  hookScheduler('setTimeout', timers);
  hookScheduler('setInterval', timers);
  hookScheduler('requestAnimationFrame', frames);
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame'] as const) {
    const scheduled = name === 'cancelAnimationFrame' ? frames : timers;
    hook(window, name, (proceed, [id]) => {
      dropWork(scheduled.get(id));
      scheduled.delete(id);
      return proceed();
    });
  }
}

function followPromise(promise: Promise<unknown>): Promise<unknown> {
  const work = startWork('request');
  // The page gets the derived promise, so that a rejection it ignores is still reported to it.
  return promise.finally(() => finishWork(work));
}

function followEvents(work: Work | undefined, source: EventTarget, ...endings: string[]): void {
  if (!work) return;
  for (const type of endings) source.addEventListener(type, () => finishWork(work), { once: true });
}

function hookRequests(): void {
  // A keepalive request is a beacon: the page does not wait for it either.
  hook(window, 'fetch', (proceed, [, init]) =>
    init?.keepalive ? proceed() : followPromise(proceed()),
  );
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData'] as const) {
    hook(Response.prototype, name, (proceed) => followPromise(proceed()));
  }
  hook(XMLHttpRequest.prototype, 'send', (proceed, _, request) => {
    proceed();
    if (request.readyState === XMLHttpRequest.DONE) return;
    followEvents(startWork('request', 0, request), request, 'loadend');
  });
  hook(IDBDatabase.prototype, 'transaction', (proceed) => {
    const transaction: IDBTransaction = proceed();
    followEvents(startWork('request', 0, transaction), transaction, 'complete', 'abort');
    return transaction;
  });
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer'] as const) {
    hook(FileReader.prototype, name, (proceed, _, reader) => {
      proceed();
      followEvents(startWork('request', 0, reader), reader, 'loadend');
    });
  }
}

function hookMessages(): void {
  const nativeTimeout = setTimeout.bind(window);
  const expectReply = (proceed: () => void, _: unknown, peer: EventTarget): void => {
    proceed();
    const work = startWork('reply', 0, peer);
    followEvents(work, peer, 'message');
    if (work) nativeTimeout(() => dropWork(work), REPLY_MILLISECONDS);
  };
  hook(WebSocket.prototype, 'send', expectReply);
  hook(Worker.prototype, 'postMessage', expectReply);
  // React and other schedulers yield through a channel, and may render for long without a mutation.
  hook(MessagePort.prototype, 'postMessage', (proceed) => {
    countStep();
    return proceed();
  });
}

/** Observes only: every callback runs when it would have. */
export function hookWork(): void {
  hookMessages();
  hookTimers();
  hookRequests();
}
