import { type Answer, HORIZON_MILLISECONDS, PROGRESS, type WorkKind } from './protocol';

/**
 * Runs in the page's world, and tells the work that follows from an act from the page's own.
 * Browsers do not say what caused a task, so each hooked callback passes its cause on to whatever
 * starts before the next one runs. That covers the promise chains that hang from it.
 */
type Watch = { pending: Set<Work>; steps: number };

/** `delay` adds up the waits between the act and this point, so that an endless loop runs out. */
type Cause = { watch: Watch; delay: number };

export type Work = Cause & { kind: WorkKind };

/** Charged for each step, so that a loop with no delay of its own runs out as well. */
const STEP_MILLISECONDS: Record<WorkKind, number> = { timer: 4, frame: 32, request: 50, reply: 50 };

let watch: Watch | undefined;
let running: Cause | undefined;
/** The watched work that ran last. An event of no known cause is put down to it. */
let recent: Cause | undefined;
const eventSources = new WeakMap<EventTarget, Cause | undefined>();

function currentCause(): Cause | undefined {
  if (!watch) return undefined;
  const source = window.event?.target;
  const cause = !source ? running : eventSources.has(source) ? eventSources.get(source) : recent;
  return cause?.watch === watch ? cause : undefined;
}

export function beginWatch(): void {
  watch = { pending: new Set(), steps: 0 };
  resumeWatch();
}

export function resumeWatch(): void {
  running = recent = watch && { watch, delay: 0 };
}

export function idleWatch(): void {
  running = recent = undefined;
}

export function endWatch(): void {
  watch = undefined;
  idleWatch();
}

export function isWatchedWork(): boolean {
  return currentCause() !== undefined;
}

export function countStep(): void {
  const cause = currentCause();
  if (cause) cause.watch.steps++;
}

/** Returns nothing for the page's own work. `source` is the object whose events will continue it. */
export function startWork(kind: WorkKind, wait = 0, source?: EventTarget): Work | undefined {
  const cause = currentCause();
  const delay = (cause?.delay ?? 0) + wait;
  const work =
    cause && delay <= HORIZON_MILLISECONDS ? { watch: cause.watch, kind, delay } : undefined;
  work?.watch.pending.add(work);
  if (source) eventSources.set(source, work && after(work));
  return work;
}

function after({ watch, delay, kind }: Work): Cause {
  return { watch, delay: delay + STEP_MILLISECONDS[kind] };
}

export function dropWork(work: Work | undefined): void {
  if (!work?.watch.pending.delete(work) || work.watch !== watch) return;
  watch.steps++;
  dispatchEvent(new Event(PROGRESS));
}

/** Call this just before the page's own code learns that the work has ended. */
export function finishWork(work: Work | undefined): void {
  running = work && after(work);
  if (running?.watch === watch && running) recent = running;
  dropWork(work);
}

export function describeWatch(): Pick<Answer, 'pending' | 'steps'> {
  const pending: Answer['pending'] = {};
  for (const { kind, delay } of watch?.pending ?? []) {
    pending[kind] = Math.min(delay, pending[kind] ?? delay);
  }
  return { pending, steps: watch?.steps ?? 0 };
}
