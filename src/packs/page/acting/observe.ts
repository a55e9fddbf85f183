import type { BackgroundContext } from '../../../action/background-context';
import { Refusal } from '../../../action/status';
import { readNewPage } from '../reading/read-page';
import type { beginObserving, endObserving } from './observe-parts';
import { NOTHING_CHANGED } from './outcome';

/** Returns a function that says what has changed since: in the top document, or the page now shown. */
export async function observe(context: BackgroundContext): Promise<() => Promise<string>> {
  const id = crypto.randomUUID();
  const tabId = await context.tabs.currentId();
  const frame = await context.tabs.frames().then(([top]) => top?.frame);
  await frame?.run<typeof beginObserving>('page', 'begin_observing', { id });
  return async () => {
    try {
      const changes =
        frame && !frame.gone.aborted
          ? await frame.run<typeof endObserving>('page', 'end_observing', { id })
          : undefined;
      const isSamePage = changes !== undefined && tabId === (await context.tabs.currentId());
      return isSamePage ? changes || NOTHING_CHANGED : await readNewPage(context);
    } catch (error) {
      // What was done stays done, whether or not its outcome may be read.
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
}
