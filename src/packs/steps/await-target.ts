import type { BackgroundContext, Frame } from '../../action/background-context';
import { Refusal } from '../../action/status';
import { isRefusal } from '../page/acting/tab/new-page';
import type { findTarget } from './frame';
import { type Found, type Target, targetInWords } from './target';

const RETRY_MILLISECONDS = 50;

/** The target as it is now, in any frame. Refused if several fit. */
export async function lookFor(
  target: Target,
  { tabs }: BackgroundContext,
  text?: string,
): Promise<Found | undefined> {
  const frames = (await tabs.frames()).flatMap(({ frame }) => frame ?? []);
  if (frames.length === 0) frames.push(await tabs.topFrame());
  const lookIn = (frame: Frame): Promise<Found | undefined> =>
    frame.run<typeof findTarget>('steps', 'find_target', { target, text }).catch((error) => {
      if (isRefusal(error, 'NOT_FOUND', 'UNAVAILABLE')) return undefined;
      throw error;
    });
  const [found, rival] = (await Promise.all(frames.map(lookIn))).filter((each) => !!each);
  if (!rival) return found;
  throw new Refusal('FAILED_PRECONDITION', `The page has more than one ${targetInWords(target)}.`);
}

/** Looks until `isMet` or for `seconds`, and gives what it saw last. */
export async function lookUntil(
  look: () => Promise<Found | undefined>,
  isMet: (found: Found | undefined) => boolean,
  seconds: number,
  signal: AbortSignal,
): Promise<Found | undefined> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    signal.throwIfAborted();
    const found = await look();
    if (isMet(found) || Date.now() >= deadline) return found;
    await new Promise((later) => setTimeout(later, RETRY_MILLISECONDS));
  }
}
