import browser, { type Downloads } from 'webextension-polyfill';
import { type Source, subscribe } from './subscribe';

/** What became of a navigation. */
export type Arrival =
  | { kind: 'page'; url: string; isTop: boolean }
  | { kind: 'download'; name: string }
  | { kind: 'failed'; cause: string }
  | { kind: 'slow' }
  | { kind: 'none' };

export type TabWatch = {
  /** Whether the tab, or the frame that was acted in, has begun to load something. */
  hasLeft(): boolean;
  /** Waits for the end of the navigation or download that is expected, and starts afresh. */
  arrival(expected: 'navigation' | 'download'): Promise<Arrival>;
  /** Tabs that the page itself has opened, as a form with a target does. */
  opened: number[];
  stop(): void;
};

/** In milliseconds. These bound waits for an event, which mostly comes at once. */
const TO_START = 2000;
const TO_COMMIT = 20_000;

/** How each browser says that a navigation ended with no page: a download, or an empty answer. */
const ABORTED = /ERR_ABORTED|Error code (2152398850|2153578528|2147500036)/;

type Watched = { tabId: number; frameId?: number; isNew?: boolean };

type Move = { tabId: number; frameId: number; url: string };

/** `isNew` is for a tab that was opened blank a moment ago, and may still be loading that blank. */
export function watchTab({ tabId, frameId = 0, isNew }: Watched, signal: AbortSignal): TabWatch {
  const removals: (() => void)[] = [];
  const opened: number[] = [];
  let seen: { started?: Move; landed?: Move; moved?: Move; aborted?: true; failure?: string } = {};
  let download: Pick<Downloads.DownloadItem, 'id' | 'filename'> | undefined;
  let wake = (): void => {};

  function listen<Detail>(source: Source<Detail>, note: (detail: Detail) => void): void {
    const listener = (detail: Detail): void => {
      note(detail);
      wake();
    };
    removals.push(subscribe(source, listener));
  }

  function listenHere<Detail extends Move>(
    source: Source<Detail>,
    note: (detail: Detail) => void,
  ): void {
    listen(source, (move) => {
      if (isNew && move.url === 'about:blank') return;
      if (move.tabId === tabId && (move.frameId === 0 || move.frameId === frameId)) note(move);
    });
  }

  const { webNavigation, downloads } = browser;
  listenHere(webNavigation.onBeforeNavigate, (move) => (seen = { started: move }));
  listenHere(
    webNavigation.onCommitted,
    (move) => (seen = { started: move, landed: move, failure: seen.failure }),
  );
  listenHere(webNavigation.onReferenceFragmentUpdated, (move) => (seen.moved = move));
  listenHere(webNavigation.onHistoryStateUpdated, (move) => (seen.moved = move));
  listenHere(webNavigation.onErrorOccurred, (move) => {
    const error = String(Reflect.get(move, 'error'));
    if (!ABORTED.test(error)) seen.failure = error;
    // A navigation also aborts the one that was under way before it.
    else if (move.url === (seen.started ?? move).url) seen.aborted = true;
  });
  listen(webNavigation.onCreatedNavigationTarget, (target) => {
    if (target.sourceTabId === tabId) opened.push(target.tabId);
  });
  listen(downloads.onCreated, (item) => (download = item));
  // Chrome names the file after it has announced the download.
  listen(downloads.onChanged, ({ id, filename }) => {
    if (id === download?.id && filename?.current) download = { id, filename: filename.current };
  });

  async function until(happened: () => unknown, milliseconds: number): Promise<void> {
    const over = AbortSignal.any([signal, AbortSignal.timeout(milliseconds)]);
    over.addEventListener('abort', () => wake());
    while (!happened() && !over.aborted) await new Promise<void>((resolve) => (wake = resolve));
  }

  async function awaitArrival(expected: 'navigation' | 'download'): Promise<Arrival> {
    const hasEnded = (): unknown =>
      seen.landed ?? seen.moved ?? seen.failure ?? seen.aborted ?? download;
    if (expected === 'navigation') await until(() => seen.started ?? hasEnded(), TO_START);
    if (seen.started) await until(hasEnded, TO_COMMIT);
    if (expected === 'download' || seen.aborted || download) {
      await until(() => download?.filename || seen.landed || seen.failure, TO_START);
    }
    if (seen.failure) return { kind: 'failed', cause: seen.failure };
    const page = seen.landed ?? (download ? undefined : seen.moved);
    if (page) return { kind: 'page', url: page.url, isTop: page.frameId === 0 };
    if (download) return { kind: 'download', name: download.filename.replace(/.*[/\\]/, '') };
    return { kind: seen.started && !seen.aborted ? 'slow' : 'none' };
  }

  return {
    opened,
    hasLeft: () => seen.started !== undefined && !seen.moved,
    async arrival(expected) {
      const arrival = await awaitArrival(expected);
      seen = {};
      return arrival;
    },
    stop() {
      for (const remove of removals) remove();
    },
  };
}
