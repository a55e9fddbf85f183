import type { Gesture } from '../packs/recorder/protocol';
import type { Act } from './draft';

export type RecordedAct = Act & { element?: string };

/** Typing makes one fill, Enter after it submits it, and two clicks become their double click. */
export function withGesture(
  acts: RecordedAct[],
  gesture: Exclude<Gesture, { kind: 'unrecorded' }>,
): RecordedAct[] {
  const { element, on } = gesture;
  const last = acts.at(-1);
  const open = last?.element === element && last.action === 'fill' && !last.args.submit && last;
  switch (gesture.kind) {
    case 'fill': {
      const { value } = gesture;
      const entered = value === undefined ? { args: {}, secret: true } : { args: { value } };
      // The first locator is the one that fits the page before the typing.
      if (open && typeof value !== 'boolean') return acts.with(-1, { ...open, ...entered });
      return [...acts, { action: 'fill', element, on, ...entered }];
    }
    case 'press':
      if (open && gesture.key === 'Enter')
        return acts.with(-1, { ...open, args: { ...open.args, submit: true } });
      return [...acts, { action: 'press', element, on, args: { key: gesture.key } }];
    case 'click':
      return [...acts, { action: 'click', element, on, args: {} }];
    case 'double-click': {
      const halves = acts
        .slice(-2)
        .filter((act) => act.element === element && act.action === 'click' && !act.args.double);
      const double = { action: 'click', element, on: halves[0]?.on ?? on, args: { double: true } };
      return [...acts.filter((act) => !halves.includes(act)), double];
    }
  }
}
