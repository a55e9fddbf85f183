import { z } from 'zod';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { queryAll } from '../../../page/composed-tree';
import { elementOf } from '../../../page/refs';
import { isSecret } from '../../../page/secrets';
import { isVisible } from '../../../page/visibility';
import { type Box, overlaps, viewportBox } from '../../../page/visibility-clip';
import { type FrameKey, frameKeyOf } from './frame-key';

/** What a screenshot must know of one document, in that document's viewport. */
export type Survey = {
  width: number;
  height: number;
  masks: Box[];
  /** `inner` is where the frame's own viewport lies. */
  frames: { key: FrameKey; outer: Box; inner: Box }[];
  target?: Box;
};

function boxOf(element: Element): Box {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { left, top, right, bottom };
}

function innerBoxOf(frame: HTMLElement): Box {
  const box = boxOf(frame);
  const style = getComputedStyle(frame);
  const scale = (box.right - box.left) / frame.offsetWidth;
  const inset = (side: string): number =>
    scale *
    (Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)));
  return {
    left: box.left + inset('left'),
    top: box.top + inset('top'),
    right: box.right - inset('right'),
    bottom: box.bottom - inset('bottom'),
  };
}

function inView<Found extends Element>(elements: Found[]): Found[] {
  return elements.filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      overlaps(boxOf(element), viewportBox(), 0, 0),
  );
}

export const surveyPart = defineAction({
  name: 'survey',
  description: 'Where the secret fields and the frames of this document are.',
  effect: 'read',
  input: z.object({ ref: z.string().optional().describe('An element to measure too.') }),
  run({ ref }): Survey {
    const found = inView(
      queryAll<HTMLElement>('input, textarea, select, iframe, frame, object, embed'),
    );
    // What these embed may be another site's, and there is no asking it.
    const embeds = document.contentType === 'application/pdf' ? ':not(*)' : 'object, embed';
    return {
      width: innerWidth,
      height: innerHeight,
      masks: found.filter((element) => isSecret(element) || element.matches(embeds)).map(boxOf),
      frames: found
        .filter((element) => element.matches('iframe, frame'))
        .map((frame) => ({
          key: frameKeyOf(frame),
          outer: boxOf(frame),
          inner: innerBoxOf(frame),
        })),
      ...(ref && { target: boxOf(elementOf(ref)) }),
    };
  },
});

export const posePart = defineAction({
  name: 'pose',
  description: 'Brings an element into view, and waits until the document is painted as it is now.',
  effect: 'read',
  input: z.object({ ref: z.string().optional().describe('The element.') }),
  async run({ ref }): Promise<null> {
    const element = ref ? elementOf(ref) : undefined;
    if (element && !isVisible(element)) {
      throw new Refusal('FAILED_PRECONDITION', `${ref} is not visible, so there is no picture.`);
    }
    element?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    if (document.hidden) return null;
    await new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(resolve));
      // A frame that is out of view is never painted.
      setTimeout(resolve, 200);
    });
    return null;
  },
});
