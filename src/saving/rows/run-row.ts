import type { JsonObject } from '../../action/json';
import type { Broker, Caller } from '../../broker/contract';
import { type Row, type Run, updateRow } from '../../store/runs';

const LONGEST_OUTCOME = 2000;

/** Runs one row. It goes back to waiting only if it is certain that it changed nothing. */
export async function runRow(
  { broker, caller, run }: { broker: Broker; caller: Caller; run: Run },
  row: Row,
  secrets: JsonObject,
): Promise<void> {
  await updateRow(run, row, { state: 'started', outcome: undefined, callId: undefined });
  let firstStepId: string | undefined;
  let hasWritten = false;
  const { callId, status, value } = await broker.call(caller, {
    name: run.action,
    args: { ...row.args, ...secrets },
    onUpdate({ id, parentId, action, state }) {
      if (!parentId) return;
      firstStepId ??= id;
      const opensStartPage = id === firstStepId && action === 'navigate';
      hasWritten ||= state === 'committing' && !opensStartPage;
    },
  });
  const said = status?.message ?? (typeof value === 'string' ? value : JSON.stringify(value));
  const stopped = status?.code === 'UNKNOWN' ? 'unknown' : 'halfway';
  const state = !status ? 'done' : hasWritten ? stopped : 'waiting';
  await updateRow(run, row, { state, callId, outcome: said?.slice(0, LONGEST_OUTCOME) });
}
