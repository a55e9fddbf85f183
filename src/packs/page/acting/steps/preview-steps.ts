import type { BackgroundContext } from '../../../../action/background-context';
import type { FieldChange, PlanView } from '../../../../action/plan';
import { Refusal } from '../../../../action/status';
import { isRefusal } from '../tab/new-page';
import { aim, argumentsOf, type Step } from './step';
import type { describeTarget } from './step-parts';

/** Well formed and nobody's, so that a step can be validated before its target exists. */
const NO_REF = 'e0';

/** Until its field is known, what a step types may be a password. */
function holdsText({ action, args }: Step): boolean {
  return action === 'fill' || (action === 'press' && [...String(args?.key)].length === 1);
}

function unplanned(step: Step, target: string | undefined): PlanView {
  const { ref: _, ...rest } = argumentsOf(step);
  const secret = holdsText(step);
  const { value: _value, key: _key, ...harmless } = rest;
  const shown = secret ? harmless : rest;
  const details = Object.keys(shown).length > 0 ? JSON.stringify(shown) : undefined;
  const action = step.action.charAt(0).toUpperCase() + step.action.slice(1).replaceAll('_', ' ');
  return { summary: [action, target, details].filter(Boolean).join(' '), target: [], secret };
}

async function previewByWords(
  step: Step,
  isFirst: boolean,
  context: BackgroundContext,
): Promise<PlanView> {
  const later = unplanned(step, `"${step.on}"`);
  const tolerate = (error: unknown): undefined => {
    if (isFirst || !isRefusal(error, 'NOT_FOUND', 'FAILED_PRECONDITION')) throw error;
  };
  const aimed = await aim(step, context).catch(tolerate);
  const plan = await context
    .preview(step.action, aimed?.args ?? { ...argumentsOf(step), ref: NO_REF })
    .catch(tolerate);
  // The words are looked up again when their turn comes, so they are what the person approves.
  return plan ? { ...plan, summary: plan.fields || isFirst ? plan.summary : later.summary } : later;
}

async function previewByRef(
  step: Step,
  isFirst: boolean,
  context: BackgroundContext,
): Promise<PlanView> {
  const args = argumentsOf(step);
  const { ref } = args;
  const plan = await context.preview(step.action, args).catch((error) => {
    // An earlier step may yet enable the target, or bring the page that has the action.
    const mayMend =
      isRefusal(error, 'FAILED_PRECONDITION') || (!ref && isRefusal(error, 'NOT_FOUND'));
    if (isFirst || !mayMend) throw error;
  });
  // Without a ref, a key goes to whatever has the focus by then.
  if (plan && (ref || isFirst || step.action !== 'press')) return plan;
  if (typeof ref !== 'string') return unplanned(step, undefined);
  const frame = await context.tabs.frameOf(ref);
  const { words, ...leads } = await frame.run<typeof describeTarget>('page', 'describe_target', {
    ref,
  });
  return { ...unplanned(step, words), ...(step.action === 'click' && leads) };
}

async function previewStep(
  step: Step,
  index: number,
  context: BackgroundContext,
): Promise<PlanView> {
  try {
    if (step.action === 'batch')
      throw new Refusal('INVALID_ARGUMENT', 'A batch cannot hold a batch.');
    if (step.on !== undefined && step.args?.ref !== undefined) {
      throw new Refusal('INVALID_ARGUMENT', 'Give "on" or a ref, not both.');
    }
    return await (step.on === undefined ? previewByRef : previewByWords)(
      step,
      index === 0,
      context,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.code,
      `No step ran. Step ${index + 1} (${step.action}): ${error.message}`,
    );
  }
}

/** One plan for many steps. `pathOf` says where a step's arguments sit in those of the whole call. */
export async function previewSteps(
  steps: Step[],
  context: BackgroundContext,
  pathOf: (index: number) => (string | number)[],
): Promise<Omit<PlanView, 'summary'>> {
  const plans: PlanView[] = [];
  for (const [index, step] of steps.entries()) plans.push(await previewStep(step, index, context));
  const fields = plans.flatMap(({ fields = [] }, index) =>
    fields.map(
      ({ path, ...field }): FieldChange => ({
        ...field,
        ...(path && { path: [...pathOf(index), ...path] }),
      }),
    ),
  );
  const needs = [
    ...steps.map(({ action }) => action),
    ...plans.flatMap(({ alsoNeeds = [] }) => alsoNeeds),
  ];
  return {
    steps: plans.map(({ summary }) => summary),
    ...(fields.length > 0 && { fields }),
    alsoNeeds: [...new Set(needs)],
    leadsTo: [...new Set(plans.flatMap(({ leadsTo = [] }) => leadsTo))],
    undoable: plans.every(({ undoable }) => undoable),
    secret: plans.some(({ secret }) => secret),
    target: plans.flatMap(({ target }) => target),
  };
}
