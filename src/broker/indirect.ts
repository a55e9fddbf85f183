import type { ActionDescription } from '../action/description';
import { isJsonObject } from '../action/json';
import { Refusal } from '../action/status';

export const LIST_ACTIONS = 'list_actions';
const CALL_ACTION = 'call_action';

/** For a caller whose list of tools cannot change, these two reach what appears later. */
export const indirectActions: readonly ActionDescription[] = [
  {
    name: LIST_ACTIONS,
    description: "List this page's extra actions (editors, canvas, the site's own).",
    effect: 'read',
    inputSchema: { type: 'object', properties: {} },
  },
  {
    name: CALL_ACTION,
    description: `Call an action from ${LIST_ACTIONS}.`,
    effect: 'write',
    inputSchema: {
      type: 'object',
      properties: {
        name: { type: 'string', description: 'Its name.' },
        args: { type: 'object', description: 'Its arguments.' },
      },
      required: ['name'],
    },
  },
];

/** `call_action` is only an envelope: the gate and the log see the call inside it. */
export function unwrap(name: string, args: unknown): { name: string; args: unknown } {
  if (name !== CALL_ACTION || !isJsonObject(args) || typeof args.name !== 'string') {
    return { name, args };
  }
  return { name: args.name, args: args.args ?? {} };
}

export function refuseEnvelope(name: string): void {
  if (name !== CALL_ACTION) return;
  throw new Refusal('INVALID_ARGUMENT', `${CALL_ACTION} needs the name of another action.`);
}
