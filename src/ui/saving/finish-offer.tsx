import { Sparkle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useConversation } from '../site/use-conversation';
import { useFrontTabId, useWindowId } from '../site/use-tab';

/** For a saved action's call that stopped at a step. */
export function FinishOffer({ callId }: { callId: string }): ReactNode {
  const { value: conversation } = useConversation(useWindowId());
  const tabId = useFrontTabId();
  const attempt = useAttempt();
  const [handedOver, setHandedOver] = useState<string>();
  if (handedOver === callId) return <Notice>The model has taken it up in the chat.</Notice>;
  if (!conversation || tabId === undefined) return null;
  const finish = (): Promise<void> =>
    background.finishWithModel(conversation.id, callId, tabId).then(() => setHandedOver(callId));
  return (
    <div className="stack tight">
      <div>
        <Button small icon={Sparkle} disabled={attempt.busy} onClick={() => attempt.run(finish)}>
          Let the model finish
        </Button>
      </div>
      <Notice tone="error">{attempt.error}</Notice>
    </div>
  );
}
