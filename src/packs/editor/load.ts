import type { FrameContext } from '../../action/context';
import type * as editing from './editing.library';

/** Most pages are never edited, so the content script carries only the way to this code. */
export function loadEditing(context: FrameContext): Promise<typeof editing> {
  return context.library('editing');
}
