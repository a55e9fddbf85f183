import browser from 'webextension-polyfill';

type Chromium = { sidePanel?: { open(options: { windowId: number }): Promise<void> } };

/** Must be called straight from a click or a shortcut, before any `await`. */
export function openSidebar(windowId: number): Promise<void> {
  const { sidePanel } = browser as Chromium;
  return sidePanel ? sidePanel.open({ windowId }) : browser.sidebarAction.open();
}

/** Must be called as the background starts, or a key press that woke it is lost. */
export function serveSidebarShortcut(): void {
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'open-sidebar' && tab?.windowId !== undefined) void openSidebar(tab.windowId);
  });
}
