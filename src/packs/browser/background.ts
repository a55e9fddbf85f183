import { definePack } from '../../action/define';
import { navigate } from './navigate';
import { closeTab, tabs } from './tabs';

export default definePack({
  name: 'browser',
  description: 'Open pages and move between tabs.',
  runsIn: 'background',
  offPage: true,
  actions: [navigate, tabs, closeTab],
});
