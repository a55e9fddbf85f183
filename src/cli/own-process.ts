import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { installed } from './installed';

/** Runs one of this program's unlisted commands in a process that outlives this one. */
export function spawnOwn(args: string[], stdio: StdioOptions): ChildProcess {
  return spawn(process.execPath, [installed.command, ...args], {
    stdio,
    detached: true,
    windowsHide: true,
  });
}
