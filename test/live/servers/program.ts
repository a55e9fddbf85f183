import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { cacheFolder } from '../../harness/apps';

export const run = promisify(execFile);

/** A folder in the cache, which `install` fills the first time. */
export async function installed(name, install) {
  const folder = cacheFolder(name);
  const done = join(folder, 'installed');
  if (!existsSync(done)) {
    await install(folder);
    await writeFile(done, '');
  }
  return folder;
}

/** Starts a server and waits until `url` answers. The result stops it and deletes its `cwd`. */
export async function startProgram(url, program, args, options) {
  const child = spawn(program, args, options);
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      output = (output + data).slice(-4000);
    });
  }
  const stop = async () => {
    child.kill();
    await exited;
    await rm(options.cwd, { recursive: true, maxRetries: 5 });
  };
  while (!(await fetch(url, { redirect: 'manual' }).catch(() => undefined))) {
    if (child.exitCode !== null) {
      await stop();
      throw new Error(`${program} did not start:\n${output}`);
    }
    await delay(100);
  }
  return stop;
}
