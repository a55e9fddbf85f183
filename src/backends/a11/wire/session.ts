import { Refusal } from '../../../action/status';
import { textChunk, textOf } from './chunks';
import { WireFault } from './fault';
import { IncomingCall, type Serve } from './incoming-call';
import { Link } from './link';
import type { Call, Message } from './messages';
import type { NodeReader } from './node-reader';
import { type CallOrder, callBackend } from './outgoing-call';
import { CANCEL, CANCEL_HEADER, PING } from './reserved';

const PING_MILLISECONDS = 20_000;
const RUNNING_CALLS = 256;

/** One connection to an A11 backend, on which either side can call the other. */
export class Session {
  readonly link: Link;
  private readonly readers = new Map<string, NodeReader>();
  private readonly running = new Map<string, IncomingCall>();
  /** Kept for the life of the connection, so that a call that is sent again cannot act again. */
  private readonly seenIds = new Set<string>();
  private silentIntervals = 0;

  /** Taking `serve` here means that no call can arrive before there is something to answer it. */
  constructor(
    url: string,
    private readonly serve: Serve,
  ) {
    this.link = new Link(url, (message) => this.dispatch(message));
    const watch = setInterval(() => this.checkAlive(), PING_MILLISECONDS);
    this.link.ended.addEventListener('abort', () => {
      clearInterval(watch);
      for (const call of this.running.values()) call.cancel(this.link.ended.reason);
    });
  }

  call(order: CallOrder): Promise<void> {
    return callBackend(this.link, this.readers, order);
  }

  private dispatch({ calls, fragments }: Message): void {
    this.silentIntervals = 0;
    for (const call of calls) {
      if (call.name === CANCEL) this.cancel(call);
      else this.accept(call);
    }
    // A node that nobody reads is a log, or belongs to a call that is over.
    for (const fragment of fragments) this.readers.get(fragment.node)?.add(fragment);
  }

  private accept(call: Call): void {
    if (this.seenIds.has(call.id)) throw new WireFault('the same call twice');
    if (this.running.size === RUNNING_CALLS) {
      throw new WireFault(`more than ${RUNNING_CALLS} calls at once`);
    }
    this.seenIds.add(call.id);
    const incoming = new IncomingCall(this.link, this.readers, call);
    this.running.set(call.id, incoming);
    void incoming.answer(this.serve).then(() => this.running.delete(call.id));
  }

  private cancel({ headers }: Call): void {
    const id = headers[CANCEL_HEADER];
    const call = id && this.running.get(textOf(id));
    call?.cancel(new Refusal('CANCELLED', 'The A11 backend cancelled the call.'));
  }

  /** A connection that died with the network never closes, and a turn would wait for ever. */
  private checkAlive(): void {
    this.silentIntervals++;
    if (this.silentIntervals === 2) {
      // Any answer will do, a refusal too.
      const ping = { inputs: { input: [textChunk('ping')] }, outputs: { output: () => {} } };
      this.call({ name: PING, ...ping }).catch(() => {});
    } else if (this.silentIntervals > 2) {
      this.link.fail(`The A11 backend at ${this.link.url} has stopped answering.`);
    }
  }
}
