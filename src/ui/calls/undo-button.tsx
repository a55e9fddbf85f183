import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { background } from '../../commands/client';
import type { CallRecord } from '../../store/log-entry';
import { Button } from '../kit/button';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';

export function canUndo(call: CallRecord): boolean {
  return call.undo !== undefined && !call.undone;
}

type UndoButtonProps = { calls: CallRecord[]; children: ReactNode };

/** Takes calls back, the last one first. One that is refused does not keep the rest from going. */
export function UndoButton({ calls, children }: UndoButtonProps): ReactNode {
  const attempt = useAttempt();
  async function undo(): Promise<void> {
    const reasons = new Set<string>();
    for (const { id } of calls.toReversed()) {
      await background.undo(id).catch((error: Error) => reasons.add(error.message));
    }
    if (reasons.size > 0) throw new Error([...reasons].join(' '));
  }
  return (
    <div className="undo stack tight">
      <Button small icon={Undo2} disabled={attempt.busy} onClick={() => attempt.run(undo)}>
        {children}
      </Button>
      <Notice tone="error">{attempt.error}</Notice>
    </div>
  );
}
