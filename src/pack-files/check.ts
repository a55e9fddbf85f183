import type { BuiltIns } from './abilities';
import { allSteps, type FileAction, type PackFile, type Step } from './format';
import { schemaOf } from './input';
import { ANY_SITE, faultInOrigin } from './origins';
import { namesIn } from './template';

export type Fault = { path: (string | number)[]; message: string };

type Path = Fault['path'];

function* faultsInDo(
  step: Extract<Step, { do: string }>,
  path: Path,
  builtIns: BuiltIns,
): Generator<Fault> {
  const action = step.do === 'batch' ? undefined : builtIns(step.do);
  if (!action) {
    yield {
      path: [...path, 'do'],
      message: `${step.do} is not a built-in action that a step can do`,
    };
    return;
  }
  const { properties, required = [] } = action.inputSchema;
  const given = [...Object.keys(step.args ?? {}), ...(step.on ? ['ref'] : [])];
  for (const name of given.filter((each) => !Object.hasOwn(properties, each))) {
    const known = Object.keys(properties).join(', ') || 'none';
    yield { path, message: `${step.do} has no argument ${name}. Known: ${known}` };
  }
  for (const name of required.filter((each) => !given.includes(each))) {
    yield { path, message: `${step.do} needs ${name === 'ref' ? '"on"' : `the argument ${name}`}` };
  }
}

function* unknownNames(value: unknown, known: Set<string>, path: Path): Generator<Fault> {
  for (const name of new Set(namesIn(value))) {
    if (known.has(name)) continue;
    yield { path, message: `{{${name}}} is neither an argument nor an earlier step's output` };
  }
}

/** Adds the steps' outputs to `known` as it goes. Those inside a loop stay inside it. */
function* faultsInNames(steps: Step[], known: Set<string>, path: Path): Generator<Fault> {
  for (const [index, step] of steps.entries()) {
    const here = [...path, 'steps', index];
    yield* unknownNames({ ...step, steps: undefined }, known, here);
    const [item, output] = [
      'item' in step ? step.item : undefined,
      'as' in step ? step.as : undefined,
    ];
    for (const name of [item, output]) {
      if (name && known.has(name))
        yield { path: here, message: `The name ${name} is already in use` };
    }
    if ('steps' in step) yield* faultsInNames(step.steps, new Set([...known, item ?? '']), here);
    if (output) known.add(output);
  }
}

function* faultsInAction(action: FileAction, path: Path, builtIns: BuiltIns): Generator<Fault> {
  for (const [name, argument] of Object.entries(action.args)) {
    if (argument.default === undefined || schemaOf(argument).safeParse(argument.default).success)
      continue;
    yield { path: [...path, 'args', name, 'default'], message: 'The default is not of this type' };
  }
  const known = new Set(Object.keys(action.args));
  yield* unknownNames(action.start, known, [...path, 'start']);
  yield* faultsInNames(action.steps, known, path);
  yield* unknownNames(action.result, known, [...path, 'result']);

  const isSecret = (name: string): boolean => action.args[name]?.secret === true;
  const leak = 'A secret may go only into the value of a fill, or the body or headers of a request';
  if (namesIn([action.start, action.result]).some(isSecret)) yield { path, message: leak };
  for (const { step, path: here } of allSteps(action.steps, path)) {
    if ('do' in step) yield* faultsInDo(step, here, builtIns);
    if ('call' in step && builtIns(step.call))
      yield { path: here, message: `${step.call} is built in: use "do"` };
    if ('request' in step && (step.json !== undefined || step.form) && step.method === 'GET') {
      yield { path: here, message: 'A request with a body needs a method other than GET' };
    }
    if ('request' in step && step.json !== undefined && step.form) {
      yield { path: here, message: 'Give "json" or "form", not both' };
    }
    const unlogged =
      'do' in step && step.do === 'fill' ? { args: 0 } : { json: 0, form: 0, headers: 0 };
    if (namesIn({ ...step, ...unlogged, steps: 0 }).some(isSecret))
      yield { path: here, message: leak };
  }
}

/** What is wrong with a file that has the right shape. */
export function* faultsIn(file: PackFile, builtIns: BuiltIns): Generator<Fault> {
  for (const [index, origin] of file.origins.entries()) {
    const message = faultInOrigin(origin);
    if (message) yield { path: ['origins', index], message };
  }
  if (file.origins.includes(ANY_SITE) && !file.recognise) {
    yield { path: ['origins'], message: 'A pack for any site needs "recognise"' };
  }
  for (const [index, action] of file.actions.entries()) {
    const path = ['actions', index];
    const isTaken = file.actions.findIndex(({ name }) => name === action.name) < index;
    if (isTaken || builtIns(action.name)) {
      const owner = isTaken ? 'an earlier' : 'a built-in';
      yield { path: [...path, 'name'], message: `${action.name} is the name of ${owner} action` };
    }
    yield* faultsInAction(action, path, builtIns);
  }
}
