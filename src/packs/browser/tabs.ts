import browser from 'webextension-polyfill';
import { z } from 'zod';
import type { BackgroundContext, Tab } from '../../action/background-context';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import { withoutSecrets } from '../../page/secrets';
import { readLoadedPage } from '../page/acting/tab/new-page';

const LONGEST_PART = 200;

async function tabWithId(id: number, { tabs }: BackgroundContext): Promise<Tab> {
  const tab = await tabs.get(id);
  if (tab) return tab;
  throw new Refusal('NOT_FOUND', `No tab ${id} is open on a site that is on. List them with tabs.`);
}

export const tabs = defineAction({
  name: 'tabs',
  description: 'List tabs, or select one to work in.',
  effect: 'read',
  input: z.object({ select: z.int().optional().describe('Tab id.') }),
  async run({ select }, context: BackgroundContext) {
    if (select !== undefined) {
      context.tabs.select((await tabWithId(select, context)).id);
      return `Working in tab ${select}.\n${await readLoadedPage(context)}`;
    }
    const currentId = await context.tabs.currentId();
    const lines = (await context.tabs.list()).map(({ id, title, url }) => {
      const mark = id === currentId ? ' (current)' : '';
      return `${id}${mark} ${JSON.stringify(title.slice(0, LONGEST_PART))} ${withoutSecrets(url).slice(0, LONGEST_PART)}`;
    });
    return lines.join('\n') || 'No tab is on a site that is on. Open one with navigate.';
  },
});

export const closeTab = defineAction({
  name: 'close_tab',
  description: 'Close a tab.',
  effect: 'write',
  input: z.object({ id: z.int().describe('Tab id.') }),
  async prepare({ id }, context: BackgroundContext) {
    const { url, origin } = await tabWithId(id, context);
    return {
      summary: `Close the tab on ${withoutSecrets(url).slice(0, LONGEST_PART)}`,
      site: origin,
      target: [id, url],
      async commit() {
        await browser.tabs.remove(id);
        return `Closed tab ${id}.`;
      },
    };
  },
});
