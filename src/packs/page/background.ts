import { definePack } from '../../action/define';
import { batch } from './acting/batch';
import { click } from './acting/click';
import { drag } from './acting/drag';
import { fill } from './acting/fill';
import { press } from './acting/press';
import { inTab } from './acting/tab/in-tab';
import { upload } from './acting/upload';
import { waitFor } from './acting/wait-for';
import { readingBackgroundActions } from './reading/background-actions';

export default definePack({
  name: 'page',
  description: 'Read any page and act on it.',
  runsIn: 'background',
  actions: [
    ...readingBackgroundActions,
    inTab(click),
    inTab(fill),
    inTab(press),
    inTab(drag),
    upload,
    waitFor,
    batch,
  ],
});
