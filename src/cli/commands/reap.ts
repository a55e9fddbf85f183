import { basename } from 'node:path';
import { finished } from 'node:stream/promises';
import { Misuse } from '../flags';
import { FOLDER_PREFIX, reap } from '../launch/reap';

/** Stdin closes when the process that launched the browser dies, however it dies. */
export async function run([pid, folder]: string[]): Promise<void> {
  if (!folder || !basename(folder).startsWith(FOLDER_PREFIX)) {
    throw new Misuse('reap is for the command itself to run.');
  }
  await finished(process.stdin.resume()).catch(() => {});
  await reap(Number(pid), folder);
}
