import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import type { Locator } from '../../action/plan';
import { Refusal } from '../../action/status';
import { closestOf, queryAll } from '../../page/composed-tree';
import { locate } from '../../page/locator';
import { tidy, visibleText } from '../../page/names';
import { isVisible } from '../../page/visibility';

export const targetSchema = z.union([
  z.strictObject({
    role: z.string().describe('As read_page shows it, such as "button".'),
    name: z.string().default('').describe('Its exact name.'),
    context: z
      .string()
      .optional()
      .describe('What tells it from others: "row Alice", or a heading.'),
  }),
  z.strictObject({
    selector: z.string().min(1).describe('A CSS selector for one visible element.'),
  }),
]);

export type Target = z.output<typeof targetSchema>;

export function targetInWords(target: Target): string {
  if ('selector' in target) return target.selector;
  const { role, name, context } = target;
  return `${role || 'element'}${name && ` "${name}"`}${context ? ` in ${context}` : ''}`;
}

export function select(selector: string, root?: Element): Element[] {
  try {
    return queryAll(selector, root);
  } catch {
    throw new Refusal('INVALID_ARGUMENT', `${selector} is not a valid selector.`);
  }
}

function onlyMatch(selector: string): Element {
  const matches = select(selector);
  // One match may be hidden on purpose, as a file input often is. The act itself judges it.
  const [found, ...others] = matches.length > 1 ? matches.filter(isVisible) : matches;
  if (!found) throw new Refusal('NOT_FOUND', `The page has no ${selector}.`);
  if (others.length === 0) return found;
  throw new Refusal('FAILED_PRECONDITION', `The page has more than one ${selector}.`);
}

/** Names on the page are tidied, and one pasted into a file may have a stray or no-break space. */
function tidied({ role, name, context }: Locator): Locator {
  return { role, name: tidy(name), context: context && tidy(context) };
}

export type Found = { ref: string; shown: boolean; disabled: boolean; hasText: boolean };

export function findTarget(
  target: Target,
  text: string | undefined,
  refOf: FrameContext['refOf'],
): Found {
  const element = 'selector' in target ? onlyMatch(target.selector) : locate(tidied(target));
  return {
    ref: refOf(element),
    shown: !('selector' in target) || isVisible(element),
    disabled: closestOf(element, ':disabled, [aria-disabled=true]') !== null,
    hasText: text === undefined || visibleText(element).includes(tidy(text)),
  };
}
