import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { earlyHooks } from '../src/packs/early-hooks';

const INSTALLED = Symbol.for('siterig');

export default defineUnlistedScript(() => {
  if (INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, { value: true });
  for (const install of earlyHooks) install();
});
