import type { Caller } from '../broker/contract';
import type { Entry, Source } from '../store/conversations-entries';
import type { ProviderId } from '../store/providers';

/** One turn outside any window, with its own model and nothing stored. */
export type Question = {
  caller: Caller;
  text: string;
  /** Attaches a tab, which turns its site on. Without it, the caller's current tab is used. */
  tabId?: number;
  provider: ProviderId;
  model: string;
  key?: string;
  baseUrl?: string;
  backendUrl?: string;
  roundCap?: number;
  signal?: AbortSignal;
  /** Gets each entry once, when it is complete. */
  onEntry?(entry: Entry): void;
};

export type TurnOutcome = 'answered' | 'capped' | 'stopped' | 'failed';

export type QuestionResult = {
  outcome: TurnOutcome;
  /** The model's last reply. */
  answer: string;
  sources: Source[];
  /** Why the outcome is not `answered`. */
  problem?: string;
};
