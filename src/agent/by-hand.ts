import type { JsonObject } from '../action/json';
import type { Backend } from './backend';

/** A turn with no model: one call that the person made. A later turn is told of it. */
export function byHand(name: string, args: JsonObject): Backend {
  return {
    label: 'No model',
    historyFormat: 'by hand',
    async runTurn(turn) {
      await turn.call(name, args);
      return 'answered';
    },
  };
}
