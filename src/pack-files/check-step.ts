import type { BuiltIns } from './abilities';
import type { FileAction, Step, StepOf } from './format';
import { namesIn, wholePlaceholder } from './template';

export const LEAK =
  'A secret may go only into the value of a fill, or the body or headers of a request';

export function holdsSecret(value: unknown, { args }: FileAction): boolean {
  return namesIn(value).some((name) => args[name]?.secret);
}

export function* faultsInAddress(address: unknown, { args }: FileAction): Generator<string> {
  const name = wholePlaceholder(address);
  if (!name || !Object.hasOwn(args, name)) return;
  yield `An argument is one part of an address, as in "/items/{{${name}}}", never all of it`;
}

function* faultsInDo(step: StepOf<'do'>, builtIns: BuiltIns): Generator<string> {
  const action = step.do === 'batch' ? undefined : builtIns(step.do);
  if (!action) {
    yield `"${step.do}" is not a built-in action that a step can do`;
    return;
  }
  const { properties, required = [] } = action.inputSchema;
  const { args = {}, on } = step;
  for (const name of Object.keys(args).filter((each) => !Object.hasOwn(properties, each))) {
    const known = Object.keys(properties).filter((each) => each !== 'ref');
    yield `${step.do} has no argument ${name}. Known: ${known.join(', ') || 'none'}`;
  }
  if (on && !properties.ref) yield `${step.do} takes no "on"`;
  if (args.ref !== undefined && namesIn(args.ref).length === 0) {
    yield 'A ref lasts only as long as its page. Aim the step with "on"';
  }
  for (const name of required.filter((each) => !(each in args || (on && each === 'ref')))) {
    yield `${step.do} needs ${name === 'ref' ? '"on"' : `the argument ${name}`}`;
  }
}

function* faultsInRequest({
  method,
  json,
  form,
  path,
  fields,
}: StepOf<'request'>): Generator<string> {
  if ((json !== undefined || form) && method === 'GET') {
    yield 'A request with a body needs a method other than GET';
  }
  if (json !== undefined && form) yield 'Give "json" or "form", not both';
  if (namesIn([path, fields]).length > 0) yield '"path" and "fields" take no placeholders';
}

function* faultsInEach({ each }: StepOf<'each'>, { args }: FileAction): Generator<string> {
  const name = wholePlaceholder(each);
  if (!name) yield '"each" takes one placeholder, such as "{{titles}}"';
  else if (Object.hasOwn(args, name) && !args[name]?.list) yield `${name} needs "list": true`;
}

/** The parts of a step that the log shows. */
function loggedPartOf(step: Step): object {
  if ('do' in step && step.do === 'fill') return { ...step, args: { ...step.args, value: null } };
  return { ...step, json: null, form: null, headers: null, steps: null };
}

/** What is wrong with one step, leaving aside those nested in it. */
export function* faultsInStep(
  step: Step,
  action: FileAction,
  builtIns: BuiltIns,
): Generator<string> {
  if ('do' in step) {
    yield* faultsInDo(step, builtIns);
    yield* faultsInAddress(step.args?.url, action);
  }
  if ('request' in step) {
    yield* faultsInRequest(step);
    yield* faultsInAddress(step.request, action);
  }
  if ('call' in step && builtIns(step.call)) yield `${step.call} is built in: use "do"`;
  if ('each' in step) yield* faultsInEach(step, action);
  if (holdsSecret(loggedPartOf(step), action)) yield LEAK;
}
