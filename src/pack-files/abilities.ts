import type { ActionDescription } from '../action/description';
import { targetInWords } from '../packs/steps/target';
import { allSteps, type FileAction, type Step } from './format';

/** The built-in action of a name, if there is one. */
export type BuiltIns = (name: string) => ActionDescription | undefined;

function actionsOfStep(step: Step): string[] {
  if ('do' in step) return [step.do];
  if ('call' in step) return [step.call];
  return 'pages' in step ? ['click'] : [];
}

/** The actions with toggles that the steps call. */
export function actionsUsed({ steps, start }: FileAction): string[] {
  const used = allSteps(steps).flatMap(({ step }) => actionsOfStep(step));
  return [...new Set([...(start === undefined ? [] : ['navigate']), ...used])];
}

/** Derived from the steps. A file has no way to claim an effect. */
export function effectOf(action: FileAction, builtIns: BuiltIns): 'read' | 'write' {
  const sends = allSteps(action.steps).some(
    ({ step }) => 'request' in step && step.method !== 'GET',
  );
  return sends || actionsUsed(action).some((name) => builtIns(name)?.effect !== 'read')
    ? 'write'
    : 'read';
}

function details(values: unknown): string {
  return values && Object.keys(values).length > 0 ? ` ${JSON.stringify(values)}` : '';
}

/** A step as its file has it, placeholders and all. */
export function stepInWords(step: Step): string {
  if ('do' in step)
    return `${step.do}${step.on ? ` ${targetInWords(step.on)}` : ''}${details(step.args)}`;
  if ('call' in step) return `the page's own ${step.call}${details(step.args)}`;
  if ('expect' in step) return `expect ${step.absent ? 'no ' : ''}${targetInWords(step.expect)}`;
  if ('extract' in step) return `read ${step.extract}`;
  if ('request' in step) return `${step.method} ${step.request}${details(step.json ?? step.form)}`;
  return 'each' in step
    ? `for each of ${step.each}:`
    : `on each page, by ${targetInWords(step.pages)}:`;
}

export function stepsInWords({ start, steps }: FileAction): string[] {
  const lines = allSteps(steps).map(
    ({ step, path }) => '– '.repeat(path.length / 2 - 1) + stepInWords(step),
  );
  return start === undefined ? lines : [`open ${start}`, ...lines];
}
