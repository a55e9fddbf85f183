import { definePack } from '../../action/define';
import { readParts, writeParts } from './adapters/parts';

/** Only the adapters run in the page's world. The actions themselves are in frame.ts. */
export default definePack({
  name: 'editor',
  description: "Reach an editor library's own model.",
  actions: [],
  unlisted: [...Object.values(readParts), ...Object.values(writeParts)],
});
