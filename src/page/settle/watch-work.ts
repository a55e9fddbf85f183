import { watchAnimations } from './animations';
import { askHooks } from './ask-hooks';
import { type Departure, watchDeparture } from './departure';
import { type Answer, PROGRESS, workKinds } from './protocol';
import { nextFrame, nextTask } from './turns';

/** In milliseconds. `delay` bounds the timers along one chain of work, `total` the whole wait. */
export type Patience = { delay: number; delayWhileUnchanged: number; total: number };

/** A timer of a second or more mostly takes a message away again, unless nothing has come yet. */
const AFTER_ACT: Patience = { delay: 999, delayWhileUnchanged: 2000, total: 5000 };

/** Calls can overlap, as a scroll and a click may. The hooks watch until the last has ended. */
const underWay = new Set<AbortController>();

const LOADED_CODE = 'script[src], link[rel=modulepreload], link[rel=stylesheet]';

export type Aftermath = Pick<Answer, 'dialogs' | 'popup'> & {
  /** The kinds of work that had not ended. */
  pending: string[];
  departure?: Departure;
};

export type WorkWatch = {
  /** Waits for the work that has been set off. Input sent right after it is watched as well. */
  settle(patience?: Partial<Patience>): Promise<void>;
  /** Lets the page paint once, as between two moves of a hand. */
  paint(): Promise<void>;
  end(): Aftermath;
};

/** Follows the work that the input about to be sent will start. */
export function watchAct(signal: AbortSignal, target?: Element, dialog?: string): WorkWatch {
  askHooks({ do: 'begin', dialog, joins: underWay.size > 0 });
  return watchWork(signal, target);
}

/** Follows the work that the hooks are watching already, as they do from the start of a load. */
export function watchWork(signal: AbortSignal, target?: Element): WorkWatch {
  const ended = new AbortController();
  underWay.add(ended);
  const listening = { signal: ended.signal };
  const loading = new Set<Element>();
  let changed = false;
  let wake = (): void => {};

  const moves = watchDeparture(ended.signal, () => wake());
  const newAnimations = watchAnimations(target);
  window.addEventListener(PROGRESS, () => wake(), listening);
  document.addEventListener('visibilitychange', () => wake(), listening);
  signal.addEventListener('abort', () => wake(), listening);

  const observer = new MutationObserver((records) => {
    changed = true;
    for (const node of records.flatMap((record) => [...record.addedNodes])) {
      if (node instanceof Element && node.matches(LOADED_CODE)) awaitCode(node);
    }
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });

  function awaitCode(element: Element): void {
    // Scripts that arrive by innerHTML or from the parser are not what an act waits for.
    if (element.parentNode !== document.head || document.readyState === 'loading') return;
    loading.add(element);
    const arrive = (): void => {
      loading.delete(element);
      askHooks({ do: 'resume' });
      wake();
    };
    element.addEventListener('load', arrive, listening);
    element.addEventListener('error', arrive, listening);
  }

  /** Frameworks spread one update over several tasks. This returns after two without a step. */
  async function drain(deadline: number): Promise<Answer> {
    let answer = askHooks({ do: 'look' });
    for (let quiet = 0; quiet < 2 && performance.now() < deadline; quiet++) {
      await nextTask();
      const { steps } = answer;
      answer = askHooks({ do: 'look' });
      if (answer.steps !== steps) quiet = -1;
    }
    return answer;
  }

  function isAwaited({ pending }: Answer, patience: Patience): boolean {
    const longest = changed ? patience.delay : patience.delayWhileUnchanged;
    return workKinds.some(
      (kind) => (pending[kind] ?? Infinity) <= longest && !(kind === 'frame' && document.hidden),
    );
  }

  async function settle(options?: Partial<Patience>): Promise<void> {
    const patience = { ...AFTER_ACT, ...options };
    const deadline = performance.now() + patience.total;
    while (!signal.aborted && !moves.departure()) {
      const answer = await drain(deadline);
      if (moves.departure() || performance.now() >= deadline) break;
      const busy = isAwaited(answer, patience) || loading.size > 0 || moves.isRouting();
      const animations = busy || document.hidden ? [] : newAnimations();
      if (!busy && animations.length === 0) break;
      if (busy && !moves.isRouting()) askHooks({ do: 'idle' });
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, deadline - performance.now());
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
        for (const animation of animations) {
          animation.addEventListener('finish', wake, listening);
          animation.addEventListener('cancel', wake, listening);
        }
      });
    }
    askHooks({ do: 'resume' });
  }

  return {
    settle,
    async paint() {
      await nextFrame();
      askHooks({ do: 'resume' });
    },
    end() {
      ended.abort();
      underWay.delete(ended);
      observer.disconnect();
      const { pending, dialogs, popup } = askHooks({ do: underWay.size > 0 ? 'look' : 'end' });
      if (loading.size > 0) pending.request = 0;
      return {
        dialogs,
        popup,
        departure: moves.departure(),
        pending: workKinds.filter((kind) => kind in pending),
      };
    },
  };
}
