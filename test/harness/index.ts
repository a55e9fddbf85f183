import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { Rig } from './rig';

export { built } from '../../scripts/outputs';
export { buildApp, cacheFolder, installApp } from './apps';
export { serve } from './server';

/** One browser for the test file. Tabs that a test opens close with it; those of `beforeAll` stay. */
export function useRig(options = {}) {
  const rig = new Rig(inject('browser'), options);
  beforeAll(() => rig.start().then(() => {}));
  beforeEach(() => rig.keepTabs());
  afterEach(() => rig.closeTabs());
  afterAll(() => rig.close());
  return rig;
}
