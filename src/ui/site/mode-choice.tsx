import type { ReactNode } from 'react';
import { background } from '../../commands/client';
import type { Mode } from '../../store/sites';
import { Choice } from '../kit/choice';
import type { Attempt } from '../kit/use-attempt';

const modes: Record<Mode, string> = { off: 'Off', ask: 'Ask', auto: 'Auto' };

type ModeChoiceProps = { origin: string; toggle: string; mode: Mode; attempt: Attempt };

export function ModeChoice({ origin, toggle, mode, attempt }: ModeChoiceProps): ReactNode {
  return (
    <Choice
      label={toggle}
      options={modes}
      value={mode}
      onChange={(chosen) => attempt.run(() => background.setMode(origin, toggle, chosen))}
    />
  );
}
