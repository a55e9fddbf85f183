import { delay } from '@ai-sdk/provider-utils';
import { z } from 'zod';
import { Refusal } from '../../action/status';
import type { BackendTool } from './commands';
import { jsonChunk, valueIn } from './wire/chunks';
import type { Serve } from './wire/incoming-call';
import { DOCUMENT_FORMAT, INTERACT, LIST_ACTIONS } from './wire/reserved';
import { Session } from './wire/session';

const HANDSHAKE_SECONDS = 10;
const FIRST_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 15_000;

const documentSchema = z.object({
  format: z.literal(DOCUMENT_FORMAT),
  actions: z.array(z.object({ name: z.string(), description: z.string().default('') })),
});

export type Connected = { session: Session; tools: BackendTool[] };

export const serveNothing: Serve = async ({ name }) => {
  if (name === LIST_ACTIONS) return [jsonChunk({ format: DOCUMENT_FORMAT, actions: [] })];
  throw new Refusal('NOT_FOUND', `${name} cannot be called outside a turn.`);
};

async function listTools(session: Session, signal?: AbortSignal): Promise<BackendTool[]> {
  let document: unknown;
  await session.call({
    name: LIST_ACTIONS,
    inputs: { request: [] },
    outputs: {
      actions(chunk) {
        document = valueIn(chunk);
      },
    },
    signal,
  });
  const actions = documentSchema.safeParse(document).data?.actions ?? [];
  if (!actions.some(({ name }) => name === INTERACT)) {
    const message = `${session.link.url} does not serve ${INTERACT}, so it cannot run a chat.`;
    throw new Refusal('FAILED_PRECONDITION', message);
  }
  return actions.filter(({ name }) => name !== INTERACT);
}

/** Asking what the server has proves that it is an A11 backend before it is sent anything else. */
export async function connect(url: string, serve: Serve, signal?: AbortSignal): Promise<Connected> {
  const session = new Session(url, serve);
  const silence = `${url} did not answer in ${HANDSHAKE_SECONDS} s. Is it an A11 backend?`;
  const timer = setTimeout(
    () => session.link.fail(silence, 'DEADLINE_EXCEEDED'),
    HANDSHAKE_SECONDS * 1000,
  );
  try {
    return { session, tools: await listTools(session, signal) };
  } catch (error) {
    session.link.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Waits twice as long after each failure, or until the signal fires. */
export function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const pause = Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** failures, LONGEST_PAUSE_MILLISECONDS);
  return delay(pause, { abortSignal: signal }).catch(() => {});
}
