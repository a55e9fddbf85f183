import { type ComponentProps, type ReactNode, useRef } from 'react';
import type { Answer, Approval } from '../../broker/contract';
import { Button } from '../kit/button';
import { Fold } from '../kit/fold';
import { alwaysConsequence, conversationAnswer } from './answer-words';
import { useSteady } from './use-steady';

type AnswerButtonsProps = { approval: Approval; onAnswer(choice: Answer['choice']): void };

/** "Always" is folded away, so that the easy answers are the ones that end by themselves. */
export function AnswerButtons({ approval, onAnswer }: AnswerButtonsProps): ReactNode {
  const buttons = useRef<HTMLDivElement>(null);
  const { steady, isMeant } = useSteady(buttons);
  const answers = (choice: Answer['choice']): ComponentProps<typeof Button> => ({
    'aria-disabled': !steady,
    onClick: (event) => isMeant(event) && onAnswer(choice),
  });
  const forConversation = conversationAnswer(approval);
  const consequence = alwaysConsequence(approval);

  return (
    <div ref={buttons} className="answers stack tight">
      <div className="row">
        <Button {...answers('deny')}>Deny</Button>
        <Button look="primary" {...answers('once')}>
          {forConversation ? 'Allow once' : 'Allow'}
        </Button>
      </div>
      {forConversation && <Button {...answers('conversation')}>{forConversation}</Button>}
      {consequence && (
        <Fold title="More">
          <p className="muted small">{consequence}</p>
          <Button {...answers('always')}>Always allow here</Button>
        </Fold>
      )}
    </div>
  );
}
