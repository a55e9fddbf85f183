import { definePack } from '../../action/define';
import { getSelectionAction } from './get-selection';
import { replaceSelection } from './replace-selection';
import { selectText } from './select-text';

export default definePack({
  name: 'selection',
  description: 'Read, set and replace the selected text.',
  runsIn: 'frame',
  actions: [getSelectionAction, replaceSelection, selectText],
});
