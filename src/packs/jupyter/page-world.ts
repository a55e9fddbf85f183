import { definePack } from '../../action/define';
import { notebookAddCell, notebookEditCell } from './edit';
import { notebookList, notebookRead } from './read';
import { notebookRun } from './run';

export default definePack({
  name: 'jupyter',
  description: 'Read, edit and run the cells of the open notebook.',
  actions: [notebookList, notebookRead, notebookEditCell, notebookAddCell, notebookRun],
});
