import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import type { Plan } from '../../../action/plan';
import { Refusal } from '../../../action/status';
import { isInside } from '../../../page/composed-tree';
import { moveFocus } from '../../../page/input/focus';
import { submissionFrom, submitByEnter } from '../../../page/input/forms';
import { keyTarget, pressKey } from '../../../page/input/keyboard';
import { keyFor } from '../../../page/input/keys';
import { cannot, checkEnabled, checkPresent, reach } from '../../../page/input/reach';
import { inWords, locatorOf } from '../../../page/locator';
import { isSecret } from '../../../page/secrets';
import { planFill } from '../../editor/fill';
import { editorAround } from '../../editor/hosts';
import { consentInWords, dialog, ref } from './arguments';
import { destinations, destinationsOfClick } from './destinations';
import { dateGroupAround } from './fields/date-segments';
import { asText, type Entry, type Value } from './fields/entry';
import { entryFor, fieldAt } from './fields/entry-for';
import { problemOf } from './form-problems';
import type { Outcome } from './outcome';
import { type Act, perform } from './perform';

const HIDDEN = '••••';
const LONGEST_QUOTED = 80;

/** A plan whose `commit` is the first half of an act: Enter may follow. */
type Filling = Omit<Plan<never, never>, 'commit'> & {
  start(context: FrameContext): Pick<Act, 'send' | 'confirm'>;
};

function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text);
}

function offerUndo(
  field: Element,
  { state, restore }: NonNullable<Entry['undo']>,
  context: FrameContext,
): void {
  const left = state();
  const words = inWords(field);
  context.onUndo(async () => {
    if (!field.isConnected || state() !== left) {
      throw new Refusal('FAILED_PRECONDITION', `${words} has changed since, so it stays as it is.`);
    }
    await restore();
  });
}

function fillField(field: Element, value: Value, submit: boolean): Filling {
  const entry = entryFor(field, value, submit);
  const secret = isSecret(field);
  const label = inWords(field);
  const masked = (text: string): string => (secret && text ? HIDDEN : text);
  const leads = entry.clicks ? destinationsOfClick(entry.clicks) : {};
  const undo = Object.keys(leads).length === 0 ? entry.undo : undefined;
  return {
    ...leads,
    summary: `Fill ${label} with ${secret ? HIDDEN : quoted(entry.after)}`,
    fields: [
      {
        label,
        before: masked(entry.before),
        after: masked(entry.after),
        path: secret ? undefined : ['value'],
      },
    ],
    target: [field],
    undoable: undo !== undefined,
    secret,
    start(context) {
      let entered: string | undefined;
      return {
        async send(work) {
          const note = await entry.enter(work);
          entered = entry.undo?.state();
          return note ? `Filled. ${note}` : 'Filled.';
        },
        confirm() {
          if (submit || !field.isConnected) return undefined;
          if (undo) offerUndo(field, undo, context);
          if (entry.undo?.state() !== entered) return 'Then the page changed the value.';
          const problem = value === '' ? undefined : problemOf(field);
          return problem && `The page objects: ${problem}`;
        },
      };
    },
  };
}

async function fillEditor(
  host: HTMLElement,
  value: Value,
  context: FrameContext,
): Promise<Filling> {
  const { commit, ...plan } = await planFill(host, asText(value), context);
  return { ...plan, start: (context) => ({ send: () => commit(context) }) };
}

export const fill = defineAction({
  name: 'fill',
  description: 'Set any field, select, combobox, checkbox or slider.',
  effect: 'write',
  sensitive: ['value'],
  input: z.object({
    ref,
    value: z
      .union([z.string(), z.number(), z.boolean(), z.array(z.string())])
      .describe('Text, option label(s), true/false or ISO date.'),
    submit: z.boolean().optional().describe('Then press Enter.'),
    dialog,
  }),
  async prepare(
    { ref, value, submit = false, dialog },
    context: FrameContext,
  ): Promise<Plan<Outcome, FrameContext>> {
    const element = context.elementOf(ref);
    // The parts of a date field are editable text, and no editors.
    const host = dateGroupAround(element) ? undefined : editorAround(element);
    const field = host ?? fieldAt(element);
    checkEnabled(field);
    checkPresent(field);
    const { start, ...filling } = host
      ? await fillEditor(host, value, context)
      : fillField(field, value, submit);
    const sending = (): ReturnType<typeof destinations> =>
      destinations(undefined, submit ? submissionFrom(field) : undefined);
    const planned = sending();
    return {
      ...filling,
      ...planned,
      ...(filling.leadsTo && { leadsTo: [...filling.leadsTo, ...(planned.leadsTo ?? [])] }),
      summary: `${filling.summary}${submit ? ' and submit' : ''}${consentInWords(dialog)}`,
      undoable: filling.undoable && !submit && !dialog,
      locator: locatorOf(field),
      commit(context) {
        reach(field);
        const { send, confirm } = start(context);
        return perform(context, {
          target: field,
          dialog,
          confirm,
          async send(work) {
            const said = await send(work);
            if (!submit) return said;
            // A page may check the value on a server before it enables its button.
            const submitter = (): Element | undefined => submissionFrom(field)?.submitter;
            if (submitter()?.matches(':disabled')) await work.settle();
            if (JSON.stringify(sending()) !== JSON.stringify(planned)) {
              throw cannot(
                field,
                'is filled, but its form now leads elsewhere, so it was not sent.',
              );
            }
            if (!isInside(keyTarget(), field)) moveFocus(field);
            const held = submitter()?.matches(':disabled') ? " The form's button is disabled." : '';
            pressKey(keyFor('Enter'), () => submitByEnter(field));
            return `${said} Pressed Enter.${held}`;
          },
        });
      },
    };
  },
});
