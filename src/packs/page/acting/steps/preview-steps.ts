import type { BackgroundContext, ShownStep } from '../../../../action/background-context';
import type { FieldChange, PlanView } from '../../../../action/plan';
import { Refusal } from '../../../../action/status';
import { isRefusal } from '../tab/new-page';
import { aim, argumentsOf, type Step } from './step';
import type { describeTarget } from './step-parts';

/** Well formed and nobody's, so that a step can be validated before its target exists. */
const NO_REF = 'e0';

/** `bound` is the summary of the step's own plan, where the approval names a concrete target. */
type Preview = PlanView & { bound?: string };

/** No argument of these can be a secret, but for what `fill` and `press` type. */
const OPEN_ACTIONS = /^(click|fill|press|hover|drag|scroll|upload|wait_for|find|read_page)$/;

function mayBeSecret(action: string, [name, value]: [string, unknown]): boolean {
  const isTyped = name === 'value' || (name === 'key' && [...String(value)].length === 1);
  return isTyped || !OPEN_ACTIONS.test(action);
}

/** What may be secret goes into rows, which the person sees and the log does not keep. */
function unplanned(step: Step, target: string | undefined): Preview {
  const { ref: _, ...rest } = argumentsOf(step);
  const [guarded, open] = [true, false].map((wanted) =>
    Object.entries(rest).filter((argument) => mayBeSecret(step.action, argument) === wanted),
  ) as [[string, unknown][], [string, unknown][]];
  const details = open.length > 0 ? JSON.stringify(Object.fromEntries(open)) : undefined;
  const action = step.action.charAt(0).toUpperCase() + step.action.slice(1).replaceAll('_', ' ');
  const fields = guarded.map(
    ([name, value]): FieldChange => ({
      label: step.action === 'fill' && target ? target : `${action}: ${name}`,
      before: '',
      ...(typeof value === 'string'
        ? { after: value, path: [name] }
        : { after: JSON.stringify(value) }),
    }),
  );
  const summary = [action, target, details].filter(Boolean).join(' ');
  return { summary, fields, target: [], secret: fields.length > 0 };
}

function planned(plan: PlanView): Preview {
  const rows = plan.diff ? [{ label: plan.summary, ...plan.diff }] : [];
  return { ...plan, fields: [...(plan.fields ?? []), ...rows], bound: plan.summary };
}

async function previewByWords(
  step: Step,
  isFirst: boolean,
  context: BackgroundContext,
): Promise<Preview> {
  const later = unplanned(step, `"${step.on}"`);
  const tolerate = (error: unknown): undefined => {
    if (isFirst || !isRefusal(error, 'NOT_FOUND', 'FAILED_PRECONDITION')) throw error;
  };
  const aimed = await aim(step, context).catch(tolerate);
  const plan = await context
    .preview(step.action, aimed?.args ?? { ...argumentsOf(step), ref: NO_REF })
    .catch(tolerate);
  if (!plan) return later;
  if (isFirst) return planned(plan);
  // The words are looked up again when their turn comes, and may then mean a password field.
  const [field] = plan.fields ?? [];
  if (step.action !== 'fill' || !field) {
    return { ...later, alsoNeeds: plan.alsoNeeds, leadsTo: plan.leadsTo, target: plan.target };
  }
  return { ...planned(plan), summary: unplanned(step, field.label).summary, secret: true };
}

async function previewByRef(
  step: Step,
  isFirst: boolean,
  context: BackgroundContext,
): Promise<Preview> {
  const args = argumentsOf(step);
  const { ref } = args;
  const plan = await context.preview(step.action, args).catch((error) => {
    // An earlier step may yet enable the target, or bring the page that has the action.
    const mayMend =
      isRefusal(error, 'FAILED_PRECONDITION') || (!ref && isRefusal(error, 'NOT_FOUND'));
    if (isFirst || !mayMend) throw error;
  });
  // Without a ref, a key goes to whatever has the focus by then.
  if (plan && (ref || isFirst || step.action !== 'press')) return planned(plan);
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
): Promise<Preview> {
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
): Promise<Omit<PlanView, 'summary'> & { shown: ShownStep[] }> {
  const plans: Preview[] = [];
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
    shown: plans.map(({ bound, alsoNeeds }) => ({ summary: bound, alsoNeeds })),
    steps: plans.map(({ summary }) => summary),
    ...(fields.length > 0 && { fields }),
    alsoNeeds: [...new Set(needs)],
    leadsTo: [...new Set(plans.flatMap(({ leadsTo = [] }) => leadsTo))],
    undoable: plans.every(({ undoable }) => undoable),
    secret: plans.some(({ secret }) => secret),
    target: plans.flatMap(({ target }) => target),
  };
}
