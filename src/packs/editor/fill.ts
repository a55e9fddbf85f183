import type { FrameContext } from '../../action/context';
import type { Plan } from '../../action/plan';
import { loadEditing } from './load';

/** Sets the whole text of an editor that `editorAround` found. */
export async function planFill(
  host: HTMLElement,
  value: string,
  context: FrameContext,
): Promise<Plan<string, FrameContext>> {
  return (await loadEditing(context)).planOverwrite(host, value, context);
}
