import { useState } from 'react';
import { toStatus } from '../../action/status';

export type Attempt = {
  busy: boolean;
  /** Why the last try failed. */
  error?: string;
  /** Never rejects. Says whether the work succeeded. */
  run(work: () => Promise<unknown>): Promise<boolean>;
};

/** Tracks something that the person set off, so that its failure can be shown where it began. */
export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, 'run'>>({ busy: false });
  return {
    ...state,
    async run(work) {
      setState({ busy: true });
      try {
        await work();
        setState({ busy: false });
        return true;
      } catch (error) {
        setState({ busy: false, error: toStatus(error).message });
        return false;
      }
    },
  };
}
