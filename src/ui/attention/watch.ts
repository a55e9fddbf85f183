import browser from 'webextension-polyfill';
import type { Approval } from '../../broker/contract';
import { openPagePaths } from '../../commands/server';
import { showBadge } from '../../platform/badge';
import { onChange } from '../../store/changes';
import type { LogEntry } from '../../store/log-entry';

const APPROVAL_WINDOW = '/approvals.html';
const PAGES_WITH_APPROVALS = ['/sidepanel.html', '/popup.html', APPROVAL_WINDOW];
const TOPICS = ['approvals', 'pages', 'conversation', 'log'];

/** Work that ends sooner does not flash the badge, and a run of quick calls does not pay for it. */
const LULL_MILLISECONDS = 200;

type Sources = { approvals(): Promise<Approval[]>; isChatting(): boolean };

/** Runs in the background. Keeps the badge true, and opens a window for approvals that no page shows. */
export function watchForAttention({ approvals, isChatting }: Sources): void {
  const runningCalls = new Set<string>();
  /** Closing the window means "later": only a new approval opens it again. */
  let raised = new Set<string>();
  let windowId: number | undefined;
  let shownBadge: string | undefined;
  let scheduled = false;
  let looking = Promise.resolve();

  async function raise(waiting: Approval[]): Promise<void> {
    const paths = openPagePaths();
    const isNew = waiting.some(({ id }) => !raised.has(id));
    const onShow = PAGES_WITH_APPROVALS.some((path) => paths.includes(path));
    const opens = isNew && !onShow && windowId === undefined;
    if (opens || windowId !== undefined) raised = new Set(waiting.map(({ id }) => id));
    if (!opens) return;
    const { left = 0, top = 0, width = 0 } = await browser.windows.getLastFocused();
    const window = { url: APPROVAL_WINDOW, type: 'popup', width: 420, height: 560 } as const;
    const corner = { left: left + Math.max(0, width - window.width - 24), top: top + 72 };
    // Chrome refuses a place that is mostly off the screen.
    const created = await browser.windows
      .create({ ...window, ...corner })
      .catch(() => browser.windows.create(window));
    windowId = created.id;
  }

  async function look(): Promise<void> {
    const waiting = await approvals();
    const activity = { waiting: waiting.length, working: isChatting() || runningCalls.size > 0 };
    const badge = JSON.stringify(activity);
    if (badge !== shownBadge) await showBadge(activity);
    shownBadge = badge;
    await raise(waiting);
  }

  function lookSoon(): void {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      looking = looking.then(look).catch(console.error);
    }, LULL_MILLISECONDS);
  }

  onChange(({ topic, detail }) => {
    const entry = topic === 'log' ? (detail as LogEntry | undefined) : undefined;
    if (entry?.kind === 'call') runningCalls[entry.state === 'done' ? 'delete' : 'add'](entry.id);
    if (TOPICS.includes(topic)) lookSoon();
  });
  browser.windows.onRemoved.addListener((closedId) => {
    if (closedId !== windowId) return;
    windowId = undefined;
    lookSoon();
  });
  // A background that was stopped in mid-turn has left its badge behind.
  lookSoon();
}
