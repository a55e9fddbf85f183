import type { FramePack } from '../action/define';
import type { RegistryContents } from '../page/registry';

const packs = import.meta.glob<FramePack>('./*/frame.ts', { eager: true, import: 'default' });
const tests = import.meta.glob<() => boolean>('./*/when.ts', { eager: true, import: 'default' });

/** What the content script carries. A pack's folder has its name. */
export const registryContents: RegistryContents = {
  packs: Object.values(packs),
  tests: Object.fromEntries(
    Object.entries(tests).map(([path, test]) => [path.split('/')[1], test]),
  ),
};
