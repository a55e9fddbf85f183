import type { BuiltIns } from './abilities';
import { faultsInAddress, faultsInStep, holdsSecret, LEAK } from './check-step';
import { type Argument, allSteps, type FileAction, type PackFile, type Step } from './format';
import { schemaOf } from './input';
import { ANY_SITE, faultInOrigin, faultInPath } from './origins';
import { namesIn } from './template';

export type Fault = { path: (string | number)[]; message: string };

type Path = Fault['path'];

function* at(path: Path, messages: Iterable<string | undefined>): Generator<Fault> {
  for (const message of messages) if (message) yield { path, message };
}

function* unknownNames(value: unknown, known: Set<string>): Generator<string> {
  for (const name of new Set(namesIn(value))) {
    if (!known.has(name)) yield `{{${name}}} is neither an argument nor an earlier step's output`;
  }
}

const outputOf = (step: Step): string | undefined => ('as' in step ? step.as : undefined);

/** Adds the steps' outputs to `known` as it goes. Those inside a loop stay inside it. */
function* faultsInNames(steps: Step[], known: Set<string>, path: Path): Generator<Fault> {
  for (const [index, step] of steps.entries()) {
    const here = [...path, 'steps', index];
    yield* at(here, unknownNames({ ...step, steps: undefined }, known));
    const [item, output] = ['item' in step ? step.item : undefined, outputOf(step)];
    for (const name of [item, output]) {
      if (name && known.has(name))
        yield { path: here, message: `The name ${name} is already in use` };
    }
    if ('steps' in step) {
      const inner = [item, ...step.steps.map(outputOf)].filter((name) => name && !known.has(name));
      if (item) known.add(item);
      yield* faultsInNames(step.steps, known, here);
      for (const name of inner) known.delete(name as string);
    }
    if (output) known.add(output);
  }
}

function* faultsInArgument(argument: Argument): Generator<string> {
  if (argument.choices && argument.type !== 'string') yield '"choices" is for strings';
  if (argument.default === undefined) return;
  if (!schemaOf(argument).safeParse(argument.default).success)
    yield 'The default is not of this type';
  if (argument.secret && argument.default)
    yield 'A secret can have no default: models see defaults';
}

/** An argument that is written only as `{name}` or `${name}` would be typed into the page as that. */
function* miswrittenNames({ args, start, steps, result }: FileAction): Generator<string> {
  const used = new Set(namesIn([start, steps, result]));
  const braced = JSON.stringify([start, steps, result]).matchAll(/(?<!\\\{?)\{ *(\w+) *\}/g);
  for (const name of new Set(Array.from(braced, ([, name = '']) => name))) {
    if (Object.hasOwn(args, name) && !used.has(name)) yield `Write {${name}} as {{${name}}}`;
  }
}

function* faultsInAction(action: FileAction, path: Path, builtIns: BuiltIns): Generator<Fault> {
  for (const [name, argument] of Object.entries(action.args)) {
    yield* at([...path, 'args', name], faultsInArgument(argument));
  }
  const known = new Set(Object.keys(action.args));
  yield* at([...path, 'start'], unknownNames(action.start, known));
  yield* at([...path, 'start'], faultsInAddress(action.start, action));
  yield* faultsInNames(action.steps, known, path);
  yield* at([...path, 'result'], unknownNames(action.result, known));
  yield* at(path, miswrittenNames(action));
  if (holdsSecret([action.start, action.result], action)) yield { path, message: LEAK };
  for (const { step, path: here } of allSteps(action.steps, path)) {
    yield* at(here, faultsInStep(step, action, builtIns));
  }
}

/** What is wrong with a file that has the right shape. */
export function* faultsIn(
  file: PackFile,
  builtIns: BuiltIns,
  isReserved: (name: string) => boolean,
): Generator<Fault> {
  for (const [index, origin] of file.origins.entries()) {
    yield* at(['origins', index], [faultInOrigin(origin)]);
  }
  for (const [index, path] of file.paths?.entries() ?? []) {
    yield* at(['paths', index], [faultInPath(path)]);
  }
  if (file.origins.includes(ANY_SITE) && !file.recognise) {
    yield { path: ['origins'], message: 'A pack for any site needs "recognise"' };
  }
  for (const [index, action] of file.actions.entries()) {
    const path = ['actions', index];
    const isTaken = file.actions.findIndex(({ name }) => name === action.name) < index;
    if (isTaken || isReserved(action.name)) {
      const owner = isTaken ? 'an earlier' : 'a built-in';
      yield { path: [...path, 'name'], message: `${action.name} is the name of ${owner} action` };
    }
    yield* faultsInAction(action, path, builtIns);
  }
}
