import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** What the package holds. The built command lies in dist/, one folder below its root. */
export const installed = {
  command: join(__dirname, 'siterig.cjs'),
  chromium: join(__dirname, '..', '.output', 'chrome-mv3'),
  firefox: join(__dirname, '..', '.output', 'firefox-mv3'),
  playground: join(__dirname, '..', '.output', 'playground'),
};

export function builtFolder(part: 'chromium' | 'firefox' | 'playground'): string {
  if (existsSync(installed[part])) return installed[part];
  throw new Error(`${installed[part]} is missing. Run "npm run build".`);
}
