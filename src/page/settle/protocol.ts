/** How the isolated world and the early hooks talk: synchronous events that carry JSON text. */
export const COMMAND = 'siterig:watch';
export const ANSWER = 'siterig:watched';
/** Sent by the hooks when a piece of the watched work has ended. */
export const PROGRESS = 'siterig:progress';

export type Command =
  /** Starts a watch, or joins one. `dialog` is "accept" or a prompt's answer; without it dialogs are dismissed. */
  | { do: 'begin'; dialog?: string; joins: boolean }
  /** What the page starts from now on is the act's doing. */
  | { do: 'resume' }
  /** What the page starts from now on is its own, unless it follows from watched work. */
  | { do: 'idle' }
  | { do: 'look' }
  | { do: 'end' };

/** Work further off than this is no longer thought of as the act's outcome. */
export const HORIZON_MILLISECONDS = 5000;

export const workKinds = ['request', 'timer', 'frame', 'reply'] as const;

export type WorkKind = (typeof workKinds)[number];

export type Dialog = { kind: string; message: string; accepted: boolean };

export type Answer = {
  /** For each kind of unfinished work: the least delay between the act and a piece of it, in ms. */
  pending: Partial<Record<WorkKind, number>>;
  /** Grows whenever the watched work takes a step. */
  steps: number;
  dialogs: Dialog[];
  /** An address that the page passed to `window.open`. */
  popup?: string;
};
