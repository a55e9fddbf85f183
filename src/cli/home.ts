import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path in the folder where the command keeps its pairing and any browser that it downloaded. */
export function inHome(...names: string[]): string {
  return join(process.env.SITERIG_HOME || join(homedir(), '.siterig'), ...names);
}
