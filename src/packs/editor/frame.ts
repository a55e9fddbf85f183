import { definePack } from '../../action/define';
import { editText } from './edit-text';
import { hasEditor } from './hosts';
import { readText } from './read-text';

export default definePack({
  name: 'editor',
  description: 'Read and edit the documents in code editors, rich editors and text areas.',
  runsIn: 'frame',
  when: hasEditor,
  actions: [readText, editText],
});
