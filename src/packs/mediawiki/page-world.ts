import { definePack } from '../../action/define';
import { wikiEdit } from './edit';
import { wikiHistory, wikiRead, wikiSearch } from './read';

export default definePack({
  name: 'mediawiki',
  description: 'Search, read and edit the pages of this wiki.',
  actions: [wikiSearch, wikiRead, wikiHistory, wikiEdit],
});
