import type { HandedFile } from '../../action/background-context';
import type { Status } from '../../action/status';
import type { Question, QuestionResult } from '../../agent/ask';
import type { CallResult, Catalog } from '../../broker/contract';

/**
 * Clients talk to a relay, a process of the `siterig` command, and the extension dials that relay on
 * loopback. Requests and their answers have the same form on both hops.
 */
export type Methods = {
  catalog(params: object): Catalog;
  call(params: { name: string; args: unknown; files: HandedFile[] }): CallResult;
  /** For a launched browser alone: loads the URL from the command line. Gives the tab's id. */
  visit(params: { url: string }): number;
  /** For a launched browser alone. */
  ask(params: Omit<Question, 'caller' | 'signal' | 'onEntry'>): QuestionResult;
};

export type Client = { id: string; name: string; approvalMilliseconds: number };

export type RequestOf<Table extends Record<string, (params: never) => unknown>> = {
  [Name in keyof Table]: {
    type: 'request';
    id: number;
    method: Name;
    params: Parameters<Table[Name]>[0];
  };
}[keyof Table];

export type Cancel = { type: 'cancel'; id: number };

export type ToBrowser =
  (RequestOf<Methods> & { client: Client }) | Cancel | { type: 'clients'; clients: Client[] };

export type FromBrowser =
  | { type: 'progress'; id: number; text: string }
  | { type: 'reply'; id: number; value?: unknown; status?: Status }
  /** Some client's catalog may have changed. */
  | { type: 'changed' };

/** Tells a relay from any other server before a socket is opened. It proves nothing. */
export const RELAY_HEADER = 'x-siterig-relay';

export const closeCodes = { unproved: 4001, revoked: 4002, occupied: 4003 } as const;

/** How often the extension looks for its relay, and how often while a stranger holds the port. */
export const DIAL_MILLISECONDS = 1000;
export const UNPROVED_DIAL_MILLISECONDS = 5000;

/** The shortest period that Chrome allows the alarm that wakes a stopped background. */
export const WAKE_MILLISECONDS = 30_000;

export const HANDSHAKE_MILLISECONDS = 10_000;

/** What both ends of a pairing hold. */
export type Credentials = { port: number; secret: string };

/** The launcher puts this file in its own copy of the extension. */
export const LAUNCH_FILE = 'launch.json';

export type LaunchFile = Credentials & {
  allow: string[];
  packs: string[];
  approver: 'person' | 'nobody';
};
