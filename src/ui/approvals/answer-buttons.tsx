import { type ComponentProps, type ReactNode, useRef } from 'react';
import { SUBMIT_FORM } from '../../action/plan';
import type { Answer, Approval } from '../../broker/contract';
import { Button } from '../kit/button';
import { Fold } from '../kit/fold';
import { siteName } from '../site/site-name';
import { useSteady } from './use-steady';

type AnswerButtonsProps = { approval: Approval; onAnswer(choice: Answer['choice']): void };

function lastingGrant({ action, intent, site, turnsOn }: Approval): string {
  if (!intent)
    return `Keeps ${[...new Set([site, ...turnsOn])].filter(Boolean).map(siteName).join(' and ')} open to ${action}`;
  const toggles = new Set([action, ...(intent.alsoNeeds ?? [])]);
  const names = [...toggles].map((toggle) => (toggle === SUBMIT_FORM ? 'sending forms' : toggle));
  return `Stops asking about ${names.join(', ')}${site && ` on ${siteName(site)}`}`;
}

/** "Always" is folded away, so that the easy answers are the ones that end by themselves. */
export function AnswerButtons({ approval, onAnswer }: AnswerButtonsProps): ReactNode {
  const buttons = useRef<HTMLDivElement>(null);
  const { steady, isMeant } = useSteady(buttons);
  const answers = (choice: Answer['choice']): ComponentProps<typeof Button> => ({
    'aria-disabled': !steady,
    onClick: (event) => isMeant(event) && onAnswer(choice),
  });
  const coversEdits = approval.intent?.undoable && !approval.served;

  return (
    <div ref={buttons} className="answers stack tight">
      <div className="row">
        <Button {...answers('deny')}>Deny</Button>
        <Button look="primary" {...answers('once')}>
          Allow once
        </Button>
      </div>
      <Button {...answers('conversation')}>
        {coversEdits
          ? 'Allow undoable edits here for this conversation'
          : 'Allow for this conversation'}
      </Button>
      <Fold title="More">
        <p className="muted small">
          {lastingGrant(approval)}, for every caller, until you change it in Settings.
        </p>
        <Button {...answers('always')}>Always allow here</Button>
      </Fold>
    </div>
  );
}
