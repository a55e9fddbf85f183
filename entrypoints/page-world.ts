import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { earlyHooks } from '../src/packs/early-hooks';
import { isToldToStandDown } from '../src/platform/site-patterns';

const INSTALLED = Symbol.for('siterig');

export default defineUnlistedScript(() => {
  if (isToldToStandDown() || INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, { value: true });
  for (const install of earlyHooks) install();
});
