import { setTimeout as delay } from 'node:timers/promises';
import type { Entry } from '../../src/store/conversations-entries';
import type { Rig } from '../harness/rig';

const POLL_MILLISECONDS = 20;

type Model = { provider: string; baseUrl: string; model: string; key?: string };

/** Sets a model up as the options page would. */
export async function chooseModel(rig: Rig, { provider, baseUrl, model, key }: Model) {
  await rig.background.updateProvider(provider, { baseUrl, model, key });
  await rig.background.chooseProvider(provider);
}

/** A new conversation in the rig's window, driven through the commands that the sidebar uses. */
export async function newChat(rig: Rig) {
  const { background } = rig;
  const windowId = await rig.control.evaluate(async () => (await chrome.windows.getCurrent()).id);
  const { id } = await background.newChat(windowId);
  let seen = 0;

  const entries = (): Promise<Entry[]> => background.entries(id);
  const isRunning = async () => (await background.conversation(windowId)).running;
  const approvals = async () =>
    (await background.approvals()).filter(({ caller }) => caller.id === id);

  /** Waits for the turn to end, giving each approval `answer`. Returns what the turn added. */
  async function finish(answer = 'once') {
    while (await isRunning()) {
      for (const approval of await approvals()) {
        await background.answer(approval.id, { choice: answer });
      }
      await delay(POLL_MILLISECONDS);
    }
    const added = (await entries()).slice(seen);
    seen += added.length;
    const ofKind = (kind: string) => added.filter((entry) => entry.kind === kind);
    return {
      entries: added,
      calls: ofKind('call').map(({ record }) => record),
      notices: ofKind('notice'),
      answer: ofKind('reply').at(-1)?.text,
    };
  }

  /** Sends a message, with the tab attached if one is given, and does not wait for the turn. */
  const start = (text: string, tab?: { id: number }) =>
    background.send(id, { text, tabId: tab?.id });

  return {
    id,
    windowId,
    entries,
    isRunning,
    approvals,
    start,
    finish,
    stop: () => background.stop(id),
    async send(text: string, tab?: { id: number }, answer?: string) {
      await start(text, tab);
      return finish(answer);
    },
    async goOn() {
      await background.continueTurn(id);
      return finish();
    },
  };
}
