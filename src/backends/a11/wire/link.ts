import { Refusal, type StatusCode } from '../../../action/status';
import { failureIn } from './chunks';
import { WireFault } from './fault';
import { type Call, decodeMessage, encodeMessage, type Fragment, type Message } from './messages';
import { MESSAGE_BYTES, type Packet, Reassembly, toPackets } from './packets';

const ABORT_HEADER = 'x-a11-abort-status';

/** A WebSocket that carries A11 messages, until the first fault. */
export class Link {
  private readonly ending = new AbortController();
  /** Fires once. Its reason is a Refusal that tells the person what happened. */
  readonly ended = this.ending.signal;
  private readonly socket: WebSocket;
  private readonly reassembly = new Reassembly();
  private readonly waiting: Packet[] = [];
  private sentCount = 0;
  private wasOpen = false;
  private wasHeard = false;

  constructor(
    readonly url: string,
    private readonly onMessage: (message: Message) => void,
  ) {
    this.socket = new WebSocket(url);
    this.socket.binaryType = 'arraybuffer';
    this.socket.onmessage = ({ data }) => this.receive(data);
    // A browser says nothing of the cause, and `close` always follows.
    this.socket.onerror = () => {};
    this.socket.onclose = () =>
      this.fail(this.whyClosed(), this.wasOpen ? 'UNAVAILABLE' : 'FAILED_PRECONDITION');
    this.socket.onopen = () => {
      this.wasOpen = true;
      for (const packet of this.waiting.splice(0)) this.socket.send(packet);
    };
  }

  /** Waits for the socket to open, and does nothing once the link has ended. */
  send(fragments: Fragment[], calls: Call[] = []): void {
    if (this.ended.aborted) return;
    const message = encodeMessage({ calls, fragments, headers: {} });
    if (message.length > MESSAGE_BYTES) {
      const limit = `${MESSAGE_BYTES / 2 ** 20} MiB`;
      throw new Refusal(
        'RESOURCE_EXHAUSTED',
        `A message to an A11 backend can be ${limit} at most.`,
      );
    }
    for (const packet of toPackets(message, this.sentCount++)) {
      if (this.wasOpen) this.socket.send(packet);
      else this.waiting.push(packet);
    }
  }

  close(): void {
    // A message with nothing in it is the protocol's goodbye.
    this.send([]);
    this.fail('The connection to the A11 backend was closed.', 'CANCELLED');
  }

  /** `UNAVAILABLE` says that another try may work. */
  fail(message: string, code: StatusCode = 'UNAVAILABLE'): void {
    this.ending.abort(new Refusal(code, message));
    this.socket.close();
  }

  private receive(data: ArrayBuffer | string): void {
    if (this.ended.aborted) return;
    try {
      if (typeof data === 'string') throw new WireFault('text, where A11 sends binary frames');
      const bytes = this.reassembly.add(new Uint8Array(data));
      if (bytes) this.deliver(decodeMessage(bytes));
    } catch (error) {
      if (!(error instanceof WireFault)) throw error;
      const verdict = this.wasHeard
        ? `The connection to ${this.url} was given up`
        : `${this.url} is not an A11 backend`;
      this.fail(`${verdict}: it sent ${error.message}.`, 'FAILED_PRECONDITION');
    }
  }

  private deliver(message: Message): void {
    this.wasHeard = true;
    if (message.calls.length > 0 || message.fragments.length > 0) {
      this.onMessage(message);
      return;
    }
    const status = message.headers[ABORT_HEADER];
    const cause = status && failureIn(status)?.message;
    this.fail(`The A11 backend at ${this.url} ended the connection${cause ? `: ${cause}` : '.'}`);
  }

  private whyClosed(): string {
    if (this.wasHeard) return `The connection to the A11 backend at ${this.url} was lost.`;
    if (this.wasOpen) return `${this.url} hung up without an answer. Is it an A11 backend?`;
    return `The server at ${this.url} refused a WebSocket. Check the path, and that it is an A11 backend.`;
  }
}
