import { moveFocus } from '../../../../page/input/focus';
import { pressKey } from '../../../../page/input/keyboard';
import { keyFor } from '../../../../page/input/keys';
import { cannot } from '../../../../page/input/reach';
import { nextTask } from '../../../../page/settle/turns';
import { asText, type Entry, type Value } from './entry';

const MOST_STEPS = 2000;

function positionOf(slider: Element): number {
  return Number(slider.ariaValueNow);
}

/** Large steps until they overshoot or stall, then small ones. Returns whether it got there. */
async function stepTo(slider: Element, goal: number): Promise<boolean> {
  moveFocus(slider);
  for (const [up, down] of [
    ['PageUp', 'PageDown'],
    ['ArrowUp', 'ArrowDown'],
    ['ArrowRight', 'ArrowLeft'],
  ] as const) {
    const side = Math.sign(goal - positionOf(slider));
    for (let step = 0; side !== 0 && step < MOST_STEPS; step++) {
      const from = positionOf(slider);
      pressKey(keyFor(side > 0 ? up : down), () => {});
      await nextTask();
      await nextTask();
      const now = positionOf(slider);
      if (Math.sign(now - from) !== side || Math.sign(goal - now) !== side) break;
    }
  }
  return positionOf(slider) === goal;
}

/** A slider or spin button that is no input. Its keys are all that ARIA promises about it. */
export function sliderEntry(slider: Element, value: Value): Entry {
  const text = asText(value).trim();
  const goal = Number(text || Number.NaN);
  const [min, max] = [slider.ariaValueMin ?? -Infinity, slider.ariaValueMax ?? Infinity].map(
    Number,
  ) as [number, number];
  if (!(goal >= min && goal <= max)) throw cannot(slider, `takes a number from ${min} to ${max}.`);
  const before = positionOf(slider);
  const restore = async (): Promise<void> => {
    await stepTo(slider, before);
  };
  return {
    before: String(before),
    after: text,
    async enter() {
      if (await stepTo(slider, goal)) return undefined;
      const nearest = positionOf(slider);
      await restore();
      throw cannot(
        slider,
        `cannot be set to ${goal}: its keys led to ${nearest}. It is at ${positionOf(slider)} now.`,
      );
    },
    undo: { state: () => String(positionOf(slider)), restore },
  };
}
