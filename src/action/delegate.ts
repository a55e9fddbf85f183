import type { CallContext, Delegate } from './context';
import type { Json, JsonObject } from './json';
import type { Plan, PlanView } from './plan';
import { Refusal } from './status';
import type { Phase, Reply, Report } from './wire';

export function valueOrThrow(reply: Reply): Json {
  if ('status' in reply) throw new Refusal(reply.status.code, reply.status.message);
  return reply.value;
}

/** The near end of a call that runs elsewhere: its reports become this context's own. */
export function deliver(report: Report, context: CallContext): void {
  if ('narration' in report) context.narrate(report.narration);
  else context.attach(report.attachment);
}

/** The far end: a context whose narration and attachments are sent back. */
export function reportingContext(signal: AbortSignal, send: (report: Report) => void): CallContext {
  return {
    signal,
    narrate: (narration) => send({ narration }),
    attach: (attachment) => send({ attachment }),
  };
}

/** Makes a host in another place look like local reads and plans. */
export function createDelegate<Context>(
  send: (pack: string, phase: Phase) => Promise<Reply>,
  onUndoable: (pack: string, context: Context) => void,
): Delegate<Context> {
  async function run(pack: string, action: string, input: JsonObject): Promise<Json> {
    return valueOrThrow(await send(pack, { phase: 'run', action, input }));
  }

  async function prepare(
    pack: string,
    action: string,
    input: JsonObject,
  ): Promise<Plan<Json, Context>> {
    const approved = valueOrThrow(
      await send(pack, { phase: 'prepare', action, input }),
    ) as PlanView;
    return {
      ...approved,
      async commit(context) {
        const reply = await send(pack, { phase: 'commit', action, input, approved });
        if ('value' in reply && reply.undoable) onUndoable(pack, context);
        return valueOrThrow(reply);
      },
    };
  }

  return { run, prepare } as Delegate<Context>;
}
