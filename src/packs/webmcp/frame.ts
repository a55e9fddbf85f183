import { definePack } from '../../action/define';
import type { listTools } from './page-world';
import { MAY_HAVE_TOOLS } from './question';

export default definePack({
  name: 'webmcp',
  description: "The site's own tools.",
  runsIn: 'frame',
  actions: [],
  async relay({ pageWorld }) {
    const mayHaveTools = !window.dispatchEvent(new Event(MAY_HAVE_TOOLS, { cancelable: true }));
    if (!mayHaveTools && !document.querySelector('form[toolname]')) return undefined;
    return pageWorld.run<typeof listTools>('webmcp', 'list_tools', {});
  },
});
