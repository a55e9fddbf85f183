import type { CallRecord } from '../store/log-entry';

/** The index of the step at which a pack file's action found the page other than it expected. */
export function stoppedStepOf({ status }: Pick<CallRecord, 'status'>): number | undefined {
  if (status?.code !== 'NOT_FOUND' && status?.code !== 'FAILED_PRECONDITION') return undefined;
  const [, step] = /^Stopped at step (\d+) of \d+ \(/.exec(status.message) ?? [];
  return step ? Number(step) - 1 : undefined;
}
