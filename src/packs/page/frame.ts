import { definePack } from '../../action/define';
import { click } from './acting/click';
import { drag } from './acting/drag';
import { fill } from './acting/fill';
import { hover } from './acting/hover';
import { awaitText, beginObserving, endObserving } from './acting/observe-parts';
import { press } from './acting/press';
import { putFiles, stageFile } from './acting/put-files';
import { scroll } from './acting/scroll';
import { bestMatches, describeTarget } from './acting/steps/step-parts';
import { awaitLoad, traverse } from './acting/tab/load-parts';
import { readingFrameActions, readingFrameParts } from './reading/frame-actions';

export default definePack({
  name: 'page',
  description: 'Read any page and act on it.',
  runsIn: 'frame',
  actions: [...readingFrameActions, hover, scroll],
  unlisted: [
    ...readingFrameParts,
    ...[click, fill, press, drag, putFiles, stageFile],
    ...[awaitLoad, traverse, awaitText, beginObserving, endObserving, bestMatches, describeTarget],
  ],
});
