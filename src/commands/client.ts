import browser from 'webextension-polyfill';
import type { Change } from '../store/changes';
import {
  type BackgroundToPage,
  CHANGES_PORT,
  type Commands,
  type PageToBackground,
} from './protocol';

/** The background's commands, for the extension's own pages. A call wakes it if need be. */
export const background = new Proxy({} as Commands, {
  get:
    (_, command: string) =>
    async (...args: unknown[]): Promise<unknown> => {
      // Chrome sends messages as JSON, where a missing argument would turn into null.
      while (args.length > 0 && args.at(-1) === undefined) args.pop();
      const message: PageToBackground = { command, args };
      const reply: BackgroundToPage = await browser.runtime.sendMessage(message);
      if ('error' in reply) throw new Error(reply.error);
      return reply.value;
    },
});

/** The topic that means "refetch everything": the background restarted, so changes were missed. */
export const RESTARTED = 'restarted';

/** Reports every change for as long as the page is open. */
export function watchChanges(listener: (change: Change) => void): void {
  const port = browser.runtime.connect({ name: CHANGES_PORT });
  port.onMessage.addListener((change) => listener(change as Change));
  port.onDisconnect.addListener(() => {
    watchChanges(listener);
    listener({ topic: RESTARTED });
  });
}
