import { expect, onTestFinished, test } from 'vitest';
import { ARTICLE } from '../../fixtures/article';
import { useRig } from '../../harness';
import { startMediaWiki } from '../servers/mediawiki';

const rig = useRig();

test('a page of a real wiki is found, read and edited', async () => {
  const wiki = await startMediaWiki();
  onTestFinished(wiki.stop);
  await wiki.write('Kiln', ARTICLE);
  const tab = await rig.open(wiki.pageUrl('Kiln'));
  expect(await tab.run('wiki_search', { query: 'stoneware' })).toMatch(/^Kiln: .*Stoneware/);
  expect(await tab.run('wiki_read', { section: 'Firing' })).toContain('about 1100 degrees');
  await tab.run('wiki_edit', { section: 'Firing', find: '1100', replace: '1250', summary: 'Fix' });
  expect((await wiki.latest('Kiln')).content).toBe(ARTICLE.replace('1100', '1250'));
});
