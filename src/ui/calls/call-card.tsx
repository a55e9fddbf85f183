import { Ban, Check, Hand, LoaderCircle, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isJsonObject } from '../../action/json';
import type { CallRecord } from '../../store/log-entry';
import { WordDiff } from '../approvals/word-diff';
import { Arguments } from '../kit/arguments';
import { Code } from '../kit/code';
import { siteName } from '../site/site-name';
import { Attachments } from './attachments';
import { Knot, type KnotLook } from './knot';
import { canUndo, UndoButton } from './undo-button';

const GLIMPSE_CHARACTERS = 60;

function lookOf({ state, status, undone, intent }: CallRecord): KnotLook {
  if (state === 'waiting') return { icon: Hand, tone: 'waiting', words: 'Waiting for approval' };
  if (state !== 'done') return { icon: LoaderCircle, tone: 'busy', words: 'Running' };
  if (undone) return { icon: Undo2, tone: 'plain', words: 'Undone' };
  if (!status) return { icon: Check, tone: intent ? 'good' : 'plain', words: 'Done' };
  if (status.code === 'CANCELLED') return { icon: Ban, tone: 'plain', words: 'Stopped' };
  return {
    icon: X,
    tone: 'bad',
    words: status.code === 'UNKNOWN' ? 'Outcome unknown' : 'Not done',
  };
}

function duration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.max(1, Math.round(milliseconds))} ms`;
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

function Title({ call: { intent, action, args, undone } }: { call: CallRecord }): ReactNode {
  if (intent) return undone ? <s>{intent.summary}</s> : intent.summary;
  const glimpse = Object.values(isJsonObject(args) ? args : {}).find(
    (value) => typeof value === 'string',
  );
  return (
    <>
      <code>{action}</code> <span className="muted">{glimpse?.slice(0, GLIMPSE_CHARACTERS)}</span>
    </>
  );
}

function Details({ call }: { call: CallRecord }): ReactNode {
  const { action, site, decision, args, intent, value, status } = call;
  return (
    <>
      <p className="row wrap">
        {[action, siteName(site), decision, status?.code].filter(Boolean).map((fact) => (
          <span key={fact} className="tag">
            {fact}
          </span>
        ))}
      </p>
      {intent?.diff && <WordDiff {...intent.diff} />}
      <p className="muted">Arguments</p>
      <Arguments args={args} />
      {value !== undefined && (
        <>
          <p className="muted">Result</p>
          <Code value={value} />
        </>
      )}
    </>
  );
}

type CallCardProps = {
  call: CallRecord;
  /** Calls that may be its steps, or theirs. */
  steps?: CallRecord[];
  byline?: ReactNode;
};

export function CallCard({ call, steps = [], byline }: CallCardProps): ReactNode {
  const { id, narration, status, milliseconds, attached, undone } = call;
  const ownSteps = steps.filter((step) => step.parentId === id);
  const edits = ownSteps.filter(canUndo).length;
  const stepsSuffice = ownSteps.length > 0 && edits < 2;
  return (
    <Knot
      look={lookOf(call)}
      title={<Title call={call} />}
      aside={undone ? 'Undone' : milliseconds !== undefined && duration(milliseconds)}
      byline={byline}
      details={<Details call={call} />}
    >
      {narration.length > 0 && <p className="narration muted">{narration.join('\n')}</p>}
      {ownSteps.map((step) => (
        <CallCard key={step.id} call={step} steps={steps} />
      ))}
      {status && <p className="refusal">{status.message}</p>}
      {!!attached?.length && <Attachments callId={id} />}
      {canUndo(call) && !stepsSuffice && (
        <UndoButton calls={[call]}>{edits > 1 ? `Undo these ${edits} edits` : 'Undo'}</UndoButton>
      )}
    </Knot>
  );
}
