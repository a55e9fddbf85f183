import browser, { type Runtime } from 'webextension-polyfill';
import { toStatus } from '../action/status';
import { announce, onChange } from '../store/changes';
import {
  type BackgroundToPage,
  CHANGES_PORT,
  type Commands,
  type PageToBackground,
} from './protocol';

const openPages = new Set<Runtime.Port>();

/** The extension's pages that are open now, such as `/sidepanel.html`. The topic is `pages`. */
export function openPagePaths(): string[] {
  return [...openPages].map((port) => new URL(port.sender?.url ?? '').pathname);
}

/** A content script shares the extension's id, and must not approve calls or change settings. */
function isOwnPage(sender: Runtime.MessageSender | undefined): boolean {
  return sender?.url?.startsWith(browser.runtime.getURL('/')) ?? false;
}

/** Must be called as the background starts, or a message that woke it is lost. */
export function serveCommands(commands: Promise<Commands>): void {
  async function obey({ command, args }: PageToBackground): Promise<BackgroundToPage> {
    try {
      const handlers = (await commands) as Record<string, (...args: never[]) => unknown>;
      const handler = Object.hasOwn(handlers, command) ? handlers[command] : undefined;
      if (!handler) return { error: `There is no command called ${command}.` };
      return { value: await handler(...(args as never[])) };
    } catch (error) {
      return { error: toStatus(error).message };
    }
  }

  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) =>
    isOwnPage(sender) ? obey(message as PageToBackground) : undefined,
  );
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== CHANGES_PORT || !isOwnPage(port.sender)) return;
    openPages.add(port);
    announce({ topic: 'pages' });
    port.onDisconnect.addListener(() => {
      openPages.delete(port);
      announce({ topic: 'pages' });
    });
  });
  onChange((change) => {
    for (const port of openPages) port.postMessage(change);
  });
}
