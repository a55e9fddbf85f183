import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeExit } from '../exit';
import { spawnOwn } from '../own-process';
import { reap } from './reap';

export type BrowserProcess = {
  child: ChildProcess;
  /** Resolves, with how it ended, once the browser is gone. */
  ended: Promise<string>;
};

/** Starts a browser that ends, and whose folder goes, when this process does. */
export function startBrowser(executable: string, args: string[], folder: string): BrowserProcess {
  const child = spawn(executable, args, {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // A process group of its own lets all of the browser's processes be ended at once.
    detached: process.platform !== 'win32',
    env: {
      ...process.env,
      // What the browser keeps beside its profile must go with it.
      TMPDIR: folder,
      MOZ_CRASHREPORTER_DISABLE: '1',
      // Without this, a release of Firefox ignores the setting that stops its remote settings.
      MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
    },
  });
  let lastWords = '';
  child.stderr?.on('data', (chunk) => {
    lastWords = String(chunk).trim().split('\n').at(-1) || lastWords;
  });
  const ended = once(child, 'exit').then(
    ([code, signal]) => `${signal ?? `exit code ${code}`}${lastWords && `: ${lastWords}`}`,
    (error) => error.message,
  );

  // This process cannot clean up after SIGKILL, so another waits to do so.
  const reaper = spawnOwn(['reap', String(child.pid), folder], ['pipe', 'ignore', 'ignore']);
  beforeExit(async () => {
    await reap(child.pid, folder, ended);
    reaper.kill('SIGKILL');
  });
  return { child, ended };
}
