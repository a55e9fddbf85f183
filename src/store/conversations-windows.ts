import browser from 'webextension-polyfill';
import { z } from 'zod';
import { announce } from './changes';
import { defineSetting } from './setting';

const stored = defineSetting('window-conversations', z.record(z.string(), z.string()).default({}));

/** Two pages of one window may ask at once, and must get the same answer. */
const LOCK = 'window-conversations';

async function assign(windowId: number): Promise<string> {
  const open = new Set((await browser.windows.getAll()).map(({ id }) => String(id)));
  const kept = Object.entries(await stored.get()).filter(([id]) => open.has(id));
  const conversationId = crypto.randomUUID();
  await stored.set({ ...Object.fromEntries(kept), [windowId]: conversationId });
  return conversationId;
}

export function conversationIdOf(windowId: number): Promise<string> {
  return navigator.locks.request(
    LOCK,
    async () => (await stored.get())[windowId] ?? assign(windowId),
  );
}

export async function replaceConversationOf(windowId: number): Promise<string> {
  const conversationId = await navigator.locks.request(LOCK, () => assign(windowId));
  announce({ topic: 'window', id: String(windowId) });
  return conversationId;
}
