import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { background } from '../../commands/client';
import { stoppedStepOf } from '../../saving/stop';
import type { Entry } from '../../store/conversations-entries';
import { FinishOffer } from './finish-offer';
import { SaveButton } from './save-button';

/** What can be made of a turn that has ended. */
export function TurnOffers({ turn, isLast }: { turn: Entry[]; isLast: boolean }): ReactNode {
  const cards = turn.filter((entry) => entry.kind === 'call');
  const message = turn.find((entry) => entry.kind === 'message');
  const last = cards.at(-1)?.record;
  if (last && stoppedStepOf(last) !== undefined) return isLast && <FinishOffer callId={last.id} />;

  const calls = cards.flatMap(({ record, steps }) => [record, ...steps]);
  const hasWritten = calls.some(({ intent, status, undone }) => intent && !status && !undone);
  if (!hasWritten || last?.decision === 'by hand') return null;
  const stopped = message?.finishes;
  return stopped ? (
    <SaveButton icon={Wrench} draft={() => background.draftOfRepair(stopped, calls)}>
      Repair {stopped.action}
    </SaveButton>
  ) : (
    <SaveButton draft={() => background.draftOfCalls(calls, message?.address)} />
  );
}
