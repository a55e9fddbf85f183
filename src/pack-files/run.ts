import { dequal } from 'dequal/lite';
import type { BackgroundContext } from '../action/background-context';
import type { Json, JsonObject } from '../action/json';
import { limits } from '../action/limits';
import { Refusal } from '../action/status';
import { observe } from '../packs/page/acting/observe';
import { runStep } from '../packs/page/acting/steps/run-steps';
import { lookFor, lookUntil } from '../packs/steps/await-target';
import { type Found, type Target, targetInWords } from '../packs/steps/target';
import { stepInWords } from './abilities';
import type { FileAction, Step, StepOf } from './format';
import { contentOf, keptOf } from './request-step';
import {
  fillSelector,
  fillText,
  fillUrl,
  fillValue,
  mapValues,
  namesIn,
  type Scope,
} from './template';

/** An act has already waited for what it started, so a target that is not there soon is missing. */
const TARGET_SECONDS = 2;

/** A refusal that already says at which step it came. */
const placed = new WeakSet<Refusal>();

function fillTarget(target: Target, scope: Scope): Target {
  if ('selector' in target) return { selector: fillSelector(target.selector, scope) };
  return mapValues(target as Record<string, string>, (text) => fillText(text, scope)) as Target;
}

/** One call of a pack file's action. Every step goes through the broker. */
class Run {
  #calls = 0;
  /** The names whose values the caller chose: the arguments, and the items of their lists. */
  readonly #callersNames: Set<string>;

  constructor(
    { args }: FileAction,
    readonly context: BackgroundContext,
  ) {
    this.#callersNames = new Set(Object.keys(args));
  }

  #count(): void {
    if (++this.#calls <= limits.stepsPerCall) return;
    throw new Refusal('RESOURCE_EXHAUSTED', `One call may run ${limits.stepsPerCall} steps.`);
  }

  async #here(): Promise<string> {
    const { tabs } = this.context;
    const tab = await tabs.get(await tabs.currentId());
    if (tab) return tab.url;
    throw new Refusal('PERMISSION_DENIED', "The tab has left this pack's sites.");
  }

  async #url(template: string, scope: Scope): Promise<string> {
    return fillUrl(template, scope, await this.#here(), (name) => this.#callersNames.has(name));
  }

  async open(start: string, scope: Scope): Promise<void> {
    const url = await this.#url(start, scope);
    if (url !== (await this.#here())) await this.context.call('navigate', { url });
  }

  #find(target: Target, seconds: number): Promise<Found | undefined> {
    return lookUntil(() => lookFor(target, this.context), Boolean, seconds, this.context.signal);
  }

  async #do(step: StepOf<'do'>, scope: Scope): Promise<Json> {
    const args = { ...(fillValue(step.args ?? {}, scope) as JsonObject) };
    if (typeof step.args?.url === 'string' && /\{\{|[/?#]/.test(step.args.url)) {
      args.url = await this.#url(step.args.url, scope);
    }
    if (step.on) {
      const target = fillTarget(step.on, scope);
      const found = await this.#find(target, step.optional ? 0 : TARGET_SECONDS);
      if (step.optional && !found?.shown) return null;
      if (!found) throw new Refusal('NOT_FOUND', `The page has no ${targetInWords(target)}.`);
      args.ref = found.ref;
    }
    return runStep({ action: step.do, args }, this.context);
  }

  async #expect(
    { expect, text, absent, seconds, message }: StepOf<'expect'>,
    scope: Scope,
  ): Promise<Json> {
    const args = {
      target: fillTarget(expect, scope),
      text: text && fillText(text, scope),
      absent,
      seconds,
    };
    return this.context.call('expect', args).catch((error) => {
      const isUnmet = error instanceof Refusal && error.code === 'FAILED_PRECONDITION';
      throw isUnmet && message ? new Refusal(error.code, fillText(message, scope)) : error;
    });
  }

  #extract({ extract, fields }: StepOf<'extract'>, scope: Scope): Promise<Json> {
    const fill = (selector: string): string => fillSelector(selector, scope);
    const filled =
      fields &&
      mapValues(fields, (field) =>
        typeof field === 'string' ? fill(field) : { ...field, selector: fill(field.selector) },
      );
    return this.context.call('extract', { selector: fill(extract), fields: filled });
  }

  async #request(step: StepOf<'request'>, scope: Scope): Promise<Json> {
    const args = {
      url: await this.#url(step.request, scope),
      method: step.method,
      ...contentOf(step, scope),
    };
    return keptOf(
      step,
      await this.context.call(step.method === 'GET' ? 'request' : 'send_request', args),
    );
  }

  async #each({ each, item, steps }: StepOf<'each'>, scope: Scope, place: string): Promise<Json> {
    const list = fillValue(each, scope);
    if (!Array.isArray(list)) throw new Refusal('INVALID_ARGUMENT', `${each} is not a list.`);
    if (namesIn(each).some((name) => this.#callersNames.has(name))) this.#callersNames.add(item);
    const outputs: Json[] = [];
    for (const [index, value] of list.entries()) {
      const within = `${place}, item ${index + 1} of ${list.length}, step `;
      outputs.push(await this.steps(steps, { ...scope, [item]: value }, within));
    }
    this.#callersNames.delete(item);
    return outputs;
  }

  async #pages(
    { pages, most, steps }: StepOf<'pages'>,
    scope: Scope,
    place: string,
  ): Promise<Json> {
    const outputs: Json[] = [];
    for (;;) {
      const output = await this.steps(
        steps,
        { ...scope },
        `${place}, page ${outputs.length + 1}, step `,
      );
      // Some sites leave Next enabled on the last page, where it does nothing.
      if (Array.isArray(output) && dequal(output, outputs.at(-1))) break;
      outputs.push(output);
      const next = await this.#find(fillTarget(pages, scope), 0);
      if (!next?.shown || next.disabled) break;
      if (outputs.length === most)
        throw new Refusal('RESOURCE_EXHAUSTED', `There are more than ${most} pages.`);
      await runStep({ action: 'click', args: { ref: next.ref } }, this.context);
    }
    return outputs.flat();
  }

  #step(step: Step, scope: Scope, place: string): Promise<Json> {
    this.#count();
    if ('do' in step) return this.#do(step, scope);
    if ('call' in step)
      return this.context.call(step.call, fillValue(step.args ?? {}, scope) as JsonObject);
    if ('expect' in step) return this.#expect(step, scope);
    if ('extract' in step) return this.#extract(step, scope);
    if ('request' in step) return this.#request(step, scope);
    return 'each' in step ? this.#each(step, scope, place) : this.#pages(step, scope, place);
  }

  /** Adds named outputs to `scope`, and gives the last step's. */
  async steps(
    steps: Step[],
    scope: Record<string, Json | undefined>,
    within = 'step ',
  ): Promise<Json> {
    let output: Json = null;
    for (const [index, step] of steps.entries()) {
      const place = `${within}${index + 1} of ${steps.length}`;
      try {
        output = await this.#step(step, scope, place);
      } catch (error) {
        if (!(error instanceof Refusal) || placed.has(error)) throw error;
        const ran =
          this.#calls > 1 ? 'The steps before it ran; no later one did.' : 'No later step ran.';
        const stop = new Refusal(
          error.code,
          `Stopped at ${place} (${stepInWords(step)}): ${error.message} ${ran}`,
        );
        placed.add(stop);
        throw stop;
      }
      if ('as' in step && step.as) scope[step.as] = output;
    }
    return output;
  }
}

function givesData(steps: Step[], isRead: (name: string) => boolean): boolean {
  const last = steps.at(-1);
  if (!last || 'expect' in last) return false;
  if ('steps' in last) return givesData(last.steps, isRead);
  return !('do' in last) || isRead(last.do);
}

export async function runAction(
  action: FileAction,
  input: Scope,
  context: BackgroundContext,
  isRead: (name: string) => boolean,
): Promise<Json> {
  const run = new Run(action, context);
  const scope = { ...input };
  const reportsChanges = action.result === undefined && !givesData(action.steps, isRead);
  const changes = reportsChanges ? await observe(context) : undefined;
  if (action.start !== undefined) await run.open(action.start, scope);
  const output = await run.steps(action.steps, scope);
  if (changes) return `Every step ran.\n${await changes()}`;
  return action.result === undefined ? output : fillValue(action.result, scope);
}
