import type { Json } from '../action/json';
import type { CallResult, Catalog } from '../broker/contract';
import type { NoticeEntry, Source } from '../store/conversations-entries';
import type { ProviderChoices, ProviderId } from '../store/providers';

/** A model and the way to reach it. `key` is empty where there is none. */
export type ModelAccess = ProviderChoices & { provider: ProviderId; key: string };

/** Where a backend puts what the person sees. */
export type TurnOutput = {
  /** Adds to the reply under way, or starts one. A call or a notice ends it. */
  write(field: 'text' | 'thoughts', text: string): void;
  searched(query: string): void;
  cite(source: Source): void;
  /** Tells the person something. The turn goes on. */
  inform(text: string): void;
  /** The same, unless this conversation has said it before. */
  informOnce(text: string): void;
  /** Writes to the call log: a round, a search, a server-side call. */
  note(title: string, detail?: Json): void;
};

/** All that a backend needs for one turn. It touches neither the store nor the broker. */
export type Turn = TurnOutput & {
  conversationId: string;
  /** The system instruction. */
  instruction: string;
  /**
   * What to send as the person's message. It begins with an account of whatever `history` lacks:
   * turns run in another format, or what happened after the last `remember` of a turn that broke.
   */
  message: string;
  /** What this backend has remembered, oldest first. */
  history: readonly unknown[];
  /** Appends structured-cloneable items. They are stored soon, and always before the next write. */
  remember(...items: unknown[]): void;
  roundCap: number;
  /** Fires on Stop. The backend then settles promptly, either way. */
  signal: AbortSignal;
  catalog(): Promise<Catalog>;
  /** Goes through the broker and shows as a card. Stop cancels it, as does `signal`. Never rejects. */
  call(
    name: string,
    args: unknown,
    options?: { signal?: AbortSignal; onNarration?(line: string): void },
  ): Promise<CallResult>;
};

export type Connection = {
  state: 'idle' | 'connecting' | 'connected' | 'failed';
  message?: string;
};

/** Runs turns on one model: the loop in this extension, or a loop on a server. */
export type Backend = {
  /** Names the model for the person. */
  label: string;
  /** What must be set up before a turn can run, in a sentence. */
  missing?: string;
  /** For a backend that holds a connection. It announces the topic `providers` on a change. */
  connection?: Connection;
  /** When this changes, `history` starts afresh. */
  historyFormat: string;
  /** The caller gets `list_actions` and `call_action`. */
  fixedList?: boolean;
  /** The message of whatever it throws is shown to the person. */
  runTurn(turn: Turn): Promise<'answered' | 'capped'>;
};

/**
 * The backend that is asked for, or else the one in the settings. Nothing means the extension's own
 * loop. It is called for every turn and status, so it must not connect.
 */
export type ChooseBackend = (asked?: {
  url: string;
  model: ModelAccess;
}) => Promise<Backend | undefined>;

/** Ends a turn with a message and the button that helps. Any other error offers Continue. */
export class TurnFailure extends Error {
  constructor(
    message: string,
    readonly offer?: NoticeEntry['offer'],
  ) {
    super(message);
  }
}
