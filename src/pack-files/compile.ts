import type { BackgroundContext } from '../action/background-context';
import type { Action } from '../action/define';
import type { Json } from '../action/json';
import { type BuiltIns, effectOf, stepsInWords } from './abilities';
import type { FileAction } from './format';
import { inputOf } from './input';
import { runAction } from './run';
import type { Scope } from './template';

/** A file's action as an action like any other. */
export function compileAction(action: FileAction, builtIns: BuiltIns): Action<BackgroundContext> {
  const sensitive = Object.keys(action.args).filter((name) => action.args[name]?.secret);
  const definition = {
    name: action.name,
    description: action.description,
    input: inputOf(action),
    sensitive,
  };
  const run = (input: unknown, context: BackgroundContext): Promise<Json> =>
    runAction(action, input as Scope, context, (name) => builtIns(name)?.effect === 'read');
  if (effectOf(action, builtIns) === 'read') return { ...definition, effect: 'read', run };
  return {
    ...definition,
    effect: 'write',
    prepare: (input) => ({
      summary: `Run ${action.name}`,
      steps: stepsInWords(action),
      fields: Object.entries(input).flatMap(([label, value]) => {
        if (sensitive.includes(label)) return [];
        const isText = typeof value === 'string';
        return {
          label,
          before: '',
          after: isText ? value : JSON.stringify(value),
          ...(isText && { path: [label] }),
        };
      }),
      secret: sensitive.length > 0,
      commit: (context) => run(input, context),
    }),
  };
}
