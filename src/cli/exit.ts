import type { StatusCode } from '../action/status';

export const exitCodes = { done: 0, failed: 1, misuse: 2, unavailable: 3 } as const;

export function exitCodeOf(code: StatusCode): number {
  return code === 'UNAVAILABLE' ? exitCodes.unavailable : exitCodes.failed;
}

const cleanups: (() => Promise<void>)[] = [];
let exiting = false;

export function beforeExit(cleanup: () => Promise<void>): void {
  cleanups.push(cleanup);
}

export function isExiting(): boolean {
  return exiting;
}

/** The first call decides the code. */
export async function exit(code: number): Promise<void> {
  if (exiting) return;
  exiting = true;
  await Promise.allSettled(cleanups.map((cleanup) => cleanup()));
  // What was written to a pipe may not have left yet.
  process.stdout.write('', () => process.exit(code));
}
