/** A call that the model did not make, such as one from a backend's own tool, is never announced. */
const PATIENCE_MILLISECONDS = 2000;

/**
 * A backend sends the calls of a round all at once, and they overtake each other and the message
 * that lists them. This starts them in the model's order, so that writes run in it.
 */
export class CallQueue {
  private expected: string[] = [];
  private readonly waiting = new Map<string, () => void>();

  /** The ids that the model's calls have in its message, in order. */
  announce(ids: string[]): void {
    this.expected = ids;
    this.advance();
  }

  /** Runs `work` when it is this call's turn, with the id that the call has in the model's message. */
  inTurn<Result>(wireId: string, work: (id: string) => Promise<Result>): Promise<Result> {
    const id = wireId.replace(/-remote-\d+$/, '');
    return new Promise((resolve) => {
      const start = (): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(work(id));
      };
      const timer = setTimeout(start, PATIENCE_MILLISECONDS);
      this.waiting.set(id, start);
      this.advance();
    });
  }

  private advance(): void {
    for (let start = this.next(); start; start = this.next()) {
      this.expected.shift();
      start();
    }
  }

  private next(): (() => void) | undefined {
    return this.waiting.get(this.expected[0] ?? '');
  }
}
