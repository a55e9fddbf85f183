import { toStatus } from '../action/status';
import type { Broker, Caller } from '../broker/contract';
import { untrusted } from '../broker/untrusted';
import { stayAwake } from '../platform/stay-awake';
import type { Entry } from '../store/conversations-entries';
import type { QuestionResult } from './ask';
import { type Backend, type Turn, TurnFailure } from './backend';
import type { Message } from './commands';
import type { Conversation } from './conversation';
import { composeMessage, instruction } from './prompt';
import { Recorder } from './recorder';

const LONGEST_TITLE = 200;

export type TurnRequest = {
  broker: Broker;
  backend: Backend;
  conversation: Conversation;
  caller: Caller;
  roundCap: number;
  signal: AbortSignal;
  /** Absent when the person pressed Continue. */
  message?: Message;
  onEntry?(entry: Entry): void;
  /** Called once the message is stored. */
  onBegun?(): void;
};

type Ending = Pick<QuestionResult, 'outcome' | 'problem'>;

/** Runs one turn on any backend. Never rejects: whatever goes wrong ends it with a notice. */
export async function runTurn(asked: TurnRequest): Promise<QuestionResult> {
  const { backend, conversation, roundCap, signal } = asked;
  const request = { ...asked, caller: { ...asked.caller, fixedList: backend.fixedList } };
  const recorder = new Recorder(conversation, request.onEntry);
  const mark = (running: boolean): Promise<void> =>
    conversation.save({ id: conversation.id, updatedAt: Date.now(), running });

  function end(outcome: Ending['outcome'], failure?: TurnFailure): Ending {
    recorder.finish();
    if (!failure) return { outcome };
    const { message: text, offer } = failure;
    recorder.notice({ level: outcome === 'failed' ? 'error' : 'info', text, offer });
    return { outcome, problem: text };
  }

  const letSleep = stayAwake();
  let ending: Ending;
  try {
    const turn = await begin(request, recorder);
    await mark(true);
    request.onBegun?.();
    const outcome = await backend.runTurn(turn);
    if (outcome === 'capped') signal.throwIfAborted();
    const paused = `Paused after ${roundCap} ${roundCap === 1 ? 'round' : 'rounds'}.`;
    ending = end(outcome, outcome === 'capped' ? new TurnFailure(paused, 'continue') : undefined);
  } catch (error) {
    if (signal.aborted) ending = end('stopped', new TurnFailure('Stopped.', 'continue'));
    else if (error instanceof TurnFailure) ending = end('failed', error);
    else ending = end('failed', new TurnFailure(toStatus(error).message, 'continue'));
  }
  await mark(false).catch((error: unknown) => {
    const text = `This conversation could not be saved: ${toStatus(error).message}`;
    recorder.notice({ level: 'error', text });
  });
  letSleep();
  return { ...ending, answer: recorder.reply?.text ?? '', sources: [...recorder.sources.values()] };
}

/** Attaches the tab and shows the message. Returns what the model should know about the tab. */
async function takeMessage(request: TurnRequest, recorder: Recorder): Promise<string[]> {
  const { broker, caller, conversation, message } = request;
  if (!message) return [];
  const { text, tabId, address, finishes } = message;
  const tab = tabId === undefined ? undefined : await broker.attach(caller, tabId);
  const shown = tab && { title: tab.title, origin: tab.origin };
  conversation.add({ kind: 'message', text, tab: shown, address, finishes: finishes?.call });
  if (tab)
    return [
      `Attached tab: ${untrusted(`${tab.title.slice(0, LONGEST_TITLE)} (${tab.origin})`, '')}`,
      ...(finishes ? [finishes.brief] : []),
    ];
  if (tabId === undefined) return [];
  recorder.notice({
    level: 'info',
    text: 'The browser does not let extensions work on this page, so it was not attached.',
  });
  return ['The person is looking at a page that you can neither read nor change.'];
}

async function begin(request: TurnRequest, recorder: Recorder): Promise<Turn> {
  const { broker, backend, caller, conversation, message, roundCap, signal } = request;
  const { items, untold } = conversation.recall(backend.historyFormat);
  const remarks = await takeMessage(request, recorder);
  const inform = (text: string): void => recorder.notice({ level: 'info', text });
  return {
    conversationId: conversation.id,
    instruction: instruction(new Date()),
    message: composeMessage(untold, remarks, message?.text ?? 'Continue.'),
    history: items,
    remember: (...added) => conversation.remember(backend.historyFormat, added),
    roundCap,
    signal,
    catalog: () => broker.catalog(caller),
    call(name, args, { signal: own, onNarration } = {}) {
      const show = recorder.card();
      const narrated = new Map<string, number>();
      return broker.call(caller, {
        name,
        args,
        signal: own ? AbortSignal.any([signal, own]) : signal,
        onUpdate(record) {
          show(record);
          for (const line of record.narration.slice(narrated.get(record.id))) onNarration?.(line);
          narrated.set(record.id, record.narration.length);
        },
      });
    },
    write: (field, text) => recorder.write(field, text),
    searched: (query) => recorder.searched(query),
    cite: (source) => recorder.cite(source),
    inform,
    informOnce(text) {
      const said = conversation.entries.some(
        (entry) => entry.kind === 'notice' && entry.text === text,
      );
      if (!said) inform(text);
    },
    note: (title, detail) => broker.note(caller, title, detail),
  };
}
