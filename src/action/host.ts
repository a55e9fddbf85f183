import { dequal } from 'dequal/lite';
import type { DocumentContext } from './context';
import { findAction, type PackOf } from './define';
import type { Json } from './json';
import { type Plan, type PlanView, targetChanged, viewOf } from './plan';
import { Refusal, toStatus } from './status';
import type { Invocation, Reply } from './wire';

const UNDOS_KEPT = 200;

type Revert = Parameters<DocumentContext['onUndo']>[0];

export type Host<Context> = (
  invocation: Invocation,
  context: Omit<Context, 'onUndo'>,
) => Promise<Reply>;

/** A Refusal says what it left undone. Any other error may have come halfway through the write. */
export async function commitPlan<Context>(
  plan: Plan<Json, Context>,
  context: Context,
): Promise<Json> {
  try {
    return await plan.commit(context);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = toStatus(error).message;
    throw new Refusal('UNKNOWN', `The write failed partway, so its outcome is unknown: ${cause}`);
  }
}

/**
 * Runs one pack's actions in a document. It holds no plan between phases: `commit` prepares again
 * and acts only if that gives the plan that the gate approved.
 */
export function createHost<Context extends DocumentContext>(
  pack: PackOf<Context>,
  view: (plan: Plan<Json, Context>) => PlanView = viewOf,
): Host<Context> {
  const undos = new Map<string, Revert[]>();

  function keepUndo(callId: string, revert: Revert): void {
    undos.set(callId, [...(undos.get(callId) ?? []), revert]);
    const [oldest] = undos.keys();
    if (oldest && undos.size > UNDOS_KEPT) undos.delete(oldest);
  }

  async function undo(callId: string): Promise<Json> {
    const reverts = undos.get(callId);
    if (!reverts) throw new Refusal('FAILED_PRECONDITION', 'That change can no longer be undone.');
    for (const revert of reverts.toReversed()) {
      await revert();
      reverts.pop();
    }
    undos.delete(callId);
    return null;
  }

  async function perform(invocation: Invocation, context: Context): Promise<Json> {
    if (invocation.phase === 'undo') return undo(invocation.callId);
    const action = findAction(pack, invocation.action);
    if (action?.effect === 'read' && invocation.phase === 'run') {
      return action.run(invocation.input, context);
    }
    if (action?.effect !== 'write' || invocation.phase === 'run') {
      throw new Refusal('NOT_FOUND', `The page no longer has the action ${invocation.action}.`);
    }
    const plan = await action.prepare(invocation.input, context);
    if (invocation.phase !== 'commit') return view(plan);
    if (!dequal(view(plan), invocation.approved)) throw targetChanged();
    if (context.signal.aborted) throw new Refusal('CANCELLED', 'Stopped before it ran.');
    return commitPlan(plan, context);
  }

  return async (invocation, context) => {
    const onUndo = (revert: Revert): void => keepUndo(invocation.callId, revert);
    try {
      const value = await perform(invocation, { ...context, onUndo } as Context);
      return { value: value ?? null, undoable: undos.has(invocation.callId) };
    } catch (error) {
      return { status: toStatus(error) };
    }
  };
}
