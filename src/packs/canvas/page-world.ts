import { definePack } from '../../action/define';
import { editCanvas } from './edit-canvas';
import { readCanvas } from './read-canvas';

export default definePack({
  name: 'canvas',
  description: 'Read and edit whiteboards, drawings, charts and 3D scenes.',
  actions: [readCanvas, editCanvas],
});
