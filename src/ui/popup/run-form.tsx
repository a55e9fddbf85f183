import { Play } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ActionDescription } from '../../action/description';
import type { CallResult } from '../../broker/contract';
import { background } from '../../commands/client';
import { stoppedStepOf } from '../../saving/stop';
import type { CallRecord } from '../../store/log-entry';
import { CallCard } from '../calls/call-card';
import { Button } from '../kit/button';
import { Code } from '../kit/code';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useChanges } from '../kit/use-changes';
import { FinishOffer } from '../saving/finish-offer';
import { ArgumentFields } from './argument-fields';
import { argumentsFrom } from './form-arguments';

export function RunForm({
  tabId,
  action,
}: {
  tabId: number;
  action: ActionDescription;
}): ReactNode {
  const { name, inputSchema } = action;
  const attempt = useAttempt();
  const [result, setResult] = useState<CallResult>();
  const [records, setRecords] = useState<Record<string, CallRecord>>({});

  // A call's id is known only once it ends, so until then every call is a candidate.
  useChanges(({ topic, detail }) => {
    const record = detail as CallRecord | undefined;
    if (topic !== 'log' || record?.kind !== 'call') return;
    if (attempt.busy || record.id in records)
      setRecords((known) => ({ ...known, [record.id]: record }));
  });

  function run(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (attempt.busy) return;
    const form = new FormData(event.currentTarget);
    setResult(undefined);
    setRecords({});
    void attempt.run(async () =>
      setResult(await background.runByHand(tabId, name, argumentsFrom(inputSchema, form))),
    );
  }

  const call = result && records[result.callId];
  return (
    <form className="stack" aria-label={`Run ${name}`} onSubmit={run}>
      <ArgumentFields action={action} />
      <div>
        <Button look="primary" type="submit" icon={Play} aria-disabled={attempt.busy}>
          Run
        </Button>
      </div>
      <Notice tone="error">{attempt.error}</Notice>
      <div className="run-result" aria-live="polite">
        {call && <CallCard call={call} steps={Object.values(records)} />}
        {result && stoppedStepOf(result) !== undefined && <FinishOffer callId={result.callId} />}
        {result?.value !== undefined && <Code value={result.value} />}
        {result?.cursor && (
          <Notice>There is more. Run it again with the cursor {result.cursor}</Notice>
        )}
      </div>
    </form>
  );
}
