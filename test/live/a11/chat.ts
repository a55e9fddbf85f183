import { beforeEach, expect } from 'vitest';

/** Drives a conversation that runs on an A11 backend, through the sidebar's own commands. */
export function useA11Chat(rig, a11, { model, baseUrl }) {
  const { background } = rig;
  const chat = {
    id: '',
    windowId: 0,
    entries: () => background.entries(chat.id),
    /** What the sidebar shows last: the answer, or why there is none. */
    lastText: async () => (await chat.entries()).at(-1).text,
    calls: async () => (await chat.entries()).flatMap(({ record }) => record ?? []),
    connection: async () => (await background.modelSettings()).connection,
    begin: (text, tab) => background.send(chat.id, { text, tabId: tab?.id }),
    async ended(timeout = 60_000) {
      const isRunning = async () => (await background.conversation(chat.windowId)).running;
      await expect.poll(isRunning, { timeout }).toBe(false);
      return chat.lastText();
    },
    async say(text, tab) {
      await chat.begin(text, tab);
      return chat.ended();
    },
    async allow({ origin }, ...actions) {
      for (const action of actions) await background.setMode(origin, action, 'auto');
    },
  };
  beforeEach(async () => {
    await background.updateA11({ on: true, url: a11.url, provider: 'ollama', model, baseUrl });
    chat.windowId = await rig.control.evaluate(async () => (await chrome.windows.getCurrent()).id);
    chat.id = (await background.newChat(chat.windowId)).id;
  });
  return chat;
}
