import { closestOf, queryAll } from '../../../../page/composed-tree';
import { moveFocus } from '../../../../page/input/focus';
import { typeText } from '../../../../page/input/keyboard';
import { clickAt, middleOf } from '../../../../page/input/pointer';
import { cannot } from '../../../../page/input/reach';
import { nextTask } from '../../../../page/settle/turns';
import { type DateParts, parseIsoDate } from './dates';
import { asText, type Entry, type Value } from './entry';

const parts = ['year', 'month', 'day'] as const;

type Segments = Record<keyof DateParts, Element>;

/** Their labels are in the page's language, but their ranges give them away. */
function segmentsOf(group: Element): Segments | undefined {
  const spinners = queryAll('[role=spinbutton]', group);
  const upTo = (least: number, most: number): Element | undefined =>
    spinners.find(
      ({ ariaValueMax }) => Number(ariaValueMax) >= least && Number(ariaValueMax) <= most,
    );
  const [year, month, day] = [upTo(1000, Infinity), upTo(12, 12), upTo(28, 31)];
  return year && month && day && spinners.length === parts.length
    ? { year, month, day }
    : undefined;
}

/** The date field, made of one spin button for each part, to which an element belongs. */
export function dateGroupAround(element: Element): Element | undefined {
  const group = closestOf(element, '[role=group]');
  const isPart = element === group || element.matches('input[aria-hidden=true], [role=spinbutton]');
  return group && isPart && segmentsOf(group) ? group : undefined;
}

function dateIn(group: Element): string {
  const numbers = parts.map((part) => segmentsOf(group)?.[part].ariaValueNow);
  return numbers.every(Boolean) ? numbers.map((number) => number?.padStart(2, '0')).join('-') : '';
}

async function typeDate(group: Element, date: DateParts): Promise<void> {
  // The year comes first, since the month and the year decide which days there are.
  for (const part of parts) {
    const element = segmentsOf(group)?.[part];
    if (!element) return;
    clickAt(middleOf(element));
    moveFocus(element);
    for (const digit of date[part]) {
      await nextTask();
      await nextTask();
      typeText(digit);
    }
    await nextTask();
  }
  moveFocus(null);
}

export function dateSegmentsEntry(group: Element, value: Value): Entry {
  const text = asText(value);
  const date = parseIsoDate(text);
  if (!date) throw cannot(group, 'takes a date such as 2027-01-31.');
  const before = dateIn(group);
  const earlier = parseIsoDate(before);
  return {
    before,
    after: text,
    clicks: group,
    async enter(work) {
      await typeDate(group, date);
      await work.settle();
      if (dateIn(group) === text) return undefined;
      throw cannot(group, `did not take that date. It now holds ${dateIn(group) || 'none'}.`);
    },
    undo: earlier && { state: () => dateIn(group), restore: () => typeDate(group, earlier) },
  };
}
