import type { Attachment } from '../action/context';
import { database } from './database';

/** A value that was too long for one result. */
export type Overflow = { callerId: string; site: string; text: string; cursor?: string };

/** What is too large for a call's log entry. It goes when the entry goes. */
export type Kept = { attachments: Attachment[]; overflow?: Overflow };

export async function keep(callId: string, kept: Kept): Promise<void> {
  await (await database()).put('attachments', kept, callId);
}

export async function keptFor(callId: string): Promise<Kept> {
  const kept = (await (await database()).get('attachments', callId)) as Kept | undefined;
  return kept ?? { attachments: [] };
}
