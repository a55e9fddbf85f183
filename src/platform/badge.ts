import browser from 'webextension-polyfill';

export type Activity = { waiting: number; working: boolean };

function badgeFor({
  waiting,
  working,
}: Activity): Record<'text' | 'title' | 'fill' | 'ink', string> {
  if (waiting > 0) {
    const title = `Siterig: ${waiting} waiting for your approval`;
    return { text: String(waiting), title, fill: '#ffd43b', ink: '#1c1917' };
  }
  const title = working ? 'Siterig is working' : 'Siterig';
  return { text: working ? '•••' : '', title, fill: '#1c1917', ink: '#ffffff' };
}

export async function showBadge(activity: Activity): Promise<void> {
  const { text, title, fill, ink } = badgeFor(activity);
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ color: fill }),
    browser.action.setBadgeTextColor({ color: ink }),
    browser.action.setBadgeText({ text }),
    browser.action.setTitle({ title }),
  ]);
}
