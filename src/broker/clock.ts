import { limits } from '../action/limits';
import { Refusal } from '../action/status';

/** A call's time limit. It stands still while the person decides, and while a step runs. */
export class Clock {
  readonly #limit = new AbortController();
  readonly expired = this.#limit.signal;
  #spent = 0;
  #since = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  start(): void {
    this.#since = performance.now();
    this.#timer = setTimeout(() => {
      const message = `No answer within the limit of ${limits.callMilliseconds / 1000} s.`;
      this.#limit.abort(new Refusal('DEADLINE_EXCEEDED', message));
    }, limits.callMilliseconds - this.#spent);
  }

  /** Returns the milliseconds counted so far. */
  stop(): number {
    if (this.#timer !== undefined) this.#spent += performance.now() - this.#since;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#spent;
  }

  async pausedFor<Value>(work: () => Promise<Value>): Promise<Value> {
    this.stop();
    try {
      return await work();
    } finally {
      this.start();
    }
  }
}
