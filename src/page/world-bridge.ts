import type { PackDescription } from '../action/description';
import type { Status } from '../action/status';
import type { Invocation, Reply, Report } from '../action/wire';

/**
 * The two worlds share nothing but the DOM, so they talk in synchronous events that carry a JSON
 * string, and pass an element by dispatching on it. The page can read and forge all of it.
 */
export type RegistryToPage =
  | { kind: 'describe' }
  | { kind: 'invoke'; id: number; invocation: Invocation }
  | { kind: 'cancel'; id: number }
  | { kind: 'found'; id: number; ref?: string; status?: Status };

export type PageToRegistry =
  | { kind: 'pack'; pack: PackDescription }
  | { kind: 'changed' }
  | { kind: 'accepted'; id: number }
  | { kind: 'report'; id: number; report: Report }
  | { kind: 'reply'; id: number; reply: Reply }
  /** Asks for the element of `ref`, or without one for the ref of the event's target. */
  | { kind: 'find'; id: number; ref?: string };

type Lane<Message> = {
  send(message: Message, target?: EventTarget): void;
  listen(
    listener: (message: Message, event: CustomEvent<string>) => void,
    signal?: AbortSignal,
  ): void;
};

function lane<Message>(type: string): Lane<Message> {
  // Captured now: a page that patches JSON later, as some old libraries do, must not garble calls.
  const { parse, stringify } = JSON;
  return {
    send(message, target = window) {
      target.dispatchEvent(new CustomEvent(type, { detail: stringify(message), composed: true }));
    },
    listen(listener, signal) {
      const receive = (event: Event): void => {
        const custom = event as CustomEvent<string>;
        listener(parse(custom.detail), custom);
      };
      const add = (): void => window.addEventListener(type, receive, true);
      add();
      // document.open() drops every listener, and replaces the root element as it does so.
      const rewrites = new MutationObserver(add);
      rewrites.observe(document, { childList: true });
      signal?.addEventListener('abort', () => {
        rewrites.disconnect();
        window.removeEventListener(type, receive, true);
      });
    },
  };
}

export const toPage: Lane<RegistryToPage> = lane('siterig-to-page');
export const toRegistry: Lane<PageToRegistry> = lane('siterig-to-registry');
