import { spawnSync } from 'node:child_process';
import { rm } from 'node:fs/promises';

/** Short, because Chromium puts a socket in the folder and such a path has about 100 bytes. */
export const FOLDER_PREFIX = 'siterig-';

function killTree(pid: number): void {
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Ends a launched browser and removes its folder. The profile is not kept, so nothing is saved. */
export async function reap(
  pid: number | undefined,
  folder: string,
  ended?: Promise<unknown>,
): Promise<void> {
  if (pid) killTree(pid);
  await ended;
  await rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
