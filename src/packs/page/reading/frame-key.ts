import { z } from 'zod';
import { defineAction } from '../../../action/define';
import { refOf } from '../../../page/refs';

/**
 * What a frame's element and the document inside it can each tell of the frame, without a message
 * that the page would hear. Chromium has no call that leads from one to the other.
 */
export type FramePlace = {
  /** Among the parent's frames; -1 in a shadow root, which the browser leaves out of that list. */
  index: number;
  width: number;
  height: number;
};

export type FrameKey = FramePlace & { url: string };

export type MarkedFrame = FrameKey & { ref: string };

function indexIn(parent: Window, child: Window | null): number {
  for (let index = 0; index < parent.length; index++) if (parent[index] === child) return index;
  return -1;
}

export function frameKeyOf(element: Element): FrameKey {
  const { contentWindow, src, clientWidth, clientHeight } = element as HTMLIFrameElement;
  const index = indexIn(window, contentWindow);
  return { index, url: src ?? '', width: clientWidth, height: clientHeight };
}

export function markFrame(element: Element): MarkedFrame {
  return { ...frameKeyOf(element), ref: refOf(element) };
}

export const framePlace = defineAction({
  name: 'frame_place',
  description: 'Where this document is among the frames of its parent.',
  effect: 'read',
  input: z.object({}),
  run: (): FramePlace => ({
    index: indexIn(parent, window),
    width: innerWidth,
    height: innerHeight,
  }),
});
