import { type ReactNode, useEffect } from 'react';
import { ApprovalQueue, useApprovals } from '../approvals/approval-queue';
import { Brand } from '../kit/brand';

export function ApprovalWindow(): ReactNode {
  const approvals = useApprovals();
  const allAnswered = approvals?.length === 0;
  useEffect(() => {
    if (allAnswered) window.close();
  }, [allAnswered]);
  return (
    <div className="screen whole">
      <header className="top-bar">
        <Brand />
      </header>
      <main className="pane">
        <ApprovalQueue approvals={approvals} />
      </main>
    </div>
  );
}
