import { approvalFlag, approvalMilliseconds } from './flags';
import type { Connection } from './relay/connection';
import { reachOpened, reachPaired } from './relay/reach';

export const shellFlags = {
  ...approvalFlag,
  client: { type: 'string', default: 'Command line' },
  paired: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

type ShellValues = { client: string; paired?: boolean; 'approval-timeout': string };

/** Connects as a client that is known by name, so that it lasts from one command to the next. */
export async function connectShell(values: ShellValues): Promise<Connection> {
  const client = { name: values.client, approvalMilliseconds: approvalMilliseconds(values) };
  return (values.paired ? undefined : await reachOpened(client)) ?? reachPaired(client);
}
