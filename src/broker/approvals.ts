import { stayAwake } from '../platform/stay-awake';
import { announce } from '../store/changes';
import { nextId } from '../store/id';
import { abortable } from './abortable';
import type { Answer, Approval } from './contract';

/** In memory alone: a restart voids every approval. */
const waiting = new Map<string, { approval: Approval; resolve(answer: Answer): void }>();

export function waitingApprovals(): Approval[] {
  return [...waiting.values()].map(({ approval }) => approval);
}

export function answerApproval(id: string, answer: Answer): void {
  const question = waiting.get(id);
  if (!question) throw new Error('That approval is no longer waiting.');
  question.resolve(answer);
}

/** Shows a question in the extension's UI until it is answered, or `voided` fires. */
export async function askPerson(
  question: Omit<Approval, 'id'>,
  voided: AbortSignal,
): Promise<Answer> {
  const approval = { ...question, id: nextId() };
  const { promise, resolve } = Promise.withResolvers<Answer>();
  const letSleep = stayAwake();
  waiting.set(approval.id, { approval, resolve });
  announce({ topic: 'approvals' });
  try {
    return await abortable(promise, voided);
  } finally {
    letSleep();
    waiting.delete(approval.id);
    announce({ topic: 'approvals' });
  }
}
