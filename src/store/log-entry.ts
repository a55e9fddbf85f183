import type { UndoRecord } from '../action/background-context';
import type { Json } from '../action/json';
import type { Intent } from '../action/plan';
import type { Status } from '../action/status';

/** How the gate let a call through, or why it did not. Absent if the call never got that far. */
export type Decision =
  | 'auto'
  | 'by hand'
  | 'allowed once'
  | 'allowed for the conversation'
  | 'allowed always'
  | 'covered by its batch'
  | 'denied'
  | 'off'
  | 'unanswered';

type Logged = {
  /** Sorts by time. */
  id: string;
  startedAt: number;
  caller: { id: string; name: string };
};

export type CallRecord = Logged & {
  kind: 'call';
  /** The call that this one is a step of. */
  parentId?: string;
  action: string;
  args: Json;
  /** The origin acted on; empty for a call that touched no site. */
  site: string;
  state: 'running' | 'waiting' | 'committing' | 'done';
  decision?: Decision;
  intent?: Intent;
  narration: string[];
  value?: Json;
  status?: Status;
  /** Pictures and tables are stored apart: fetch them with the `attachments` command. */
  attached?: ('image' | 'table')[];
  /** Without the wait for approval. */
  milliseconds?: number;
  /** Present while the write can be taken back. */
  undo?: UndoRecord;
  undone?: boolean;
};

/** Something that happened at a model's end: a round, a search, a server-side call. */
export type NoteRecord = Logged & { kind: 'note'; title: string; detail?: Json };

export type LogEntry = CallRecord | NoteRecord;
