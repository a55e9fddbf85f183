import { definePack } from '../../action/define';
import { fetchHere } from './fetch-here';
import { takeRecords } from './records';
import { findTarget } from './target';

export default definePack({
  name: 'steps',
  description: 'What pack files can do beside the built-in actions.',
  runsIn: 'frame',
  actions: [],
  unlisted: [findTarget, takeRecords, fetchHere],
});
