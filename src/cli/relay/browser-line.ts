import type { WebSocket } from 'ws';
import { Refusal, toStatus } from '../../action/status';
import {
  type Client,
  closeCodes,
  type FromBrowser,
  type Methods,
  type RequestOf,
  type ToBrowser,
  UNPROVED_DIAL_MILLISECONDS,
  WAKE_MILLISECONDS,
} from '../../backends/bridge/protocol';
import { lost } from './connection';

/** An MCP client asks for the list as it starts, and is told when a browser comes later. */
const CATALOG_PATIENCE_MILLISECONDS = 2000;
const MARGIN_MILLISECONDS = 2000;

type Forwarded = {
  request: RequestOf<Methods>;
  client: Client;
  send(message: FromBrowser): void;
  /** Set while the request waits for a browser. */
  patience?: NodeJS.Timeout;
};

/** The relay's side of its one browser, which comes and goes. */
export class BrowserLine {
  private socket?: WebSocket;
  private readonly forwarded = new Map<number, Forwarded>();
  private requestCount = 0;
  /** Until then a browser may be on its way, and a request waits for it. */
  private expectedUntil = Date.now() + UNPROVED_DIAL_MILLISECONDS + MARGIN_MILLISECONDS;

  constructor(private readonly onChange: () => void) {}

  get connected(): boolean {
    return this.socket !== undefined;
  }

  tell(message: ToBrowser): void {
    this.socket?.send(JSON.stringify(message));
  }

  /** Replaces any earlier browser. */
  take(socket: WebSocket): void {
    this.socket?.close(closeCodes.revoked);
    this.lose(closeCodes.revoked);
    this.socket = socket;
    socket.on('message', (data) => this.receive(JSON.parse(String(data))));
    socket.on('close', (code) => {
      if (this.socket === socket) this.lose(code);
    });
    for (const [id, waiting] of this.forwarded) this.dispatch(id, waiting);
    this.onChange();
  }

  /** Gives the function that cancels the request. */
  forward(entry: Forwarded): () => void {
    const id = ++this.requestCount;
    this.forwarded.set(id, entry);
    if (this.socket) this.dispatch(id, entry);
    else this.hold(id, entry);
    return () => {
      if (entry.patience) this.refuse(id, new Refusal('CANCELLED', 'The call was cancelled.'));
      else if (this.forwarded.has(id)) this.tell({ type: 'cancel', id });
    };
  }

  private dispatch(id: number, entry: Forwarded): void {
    clearTimeout(entry.patience);
    entry.patience = undefined;
    this.tell({ ...entry.request, id, client: entry.client });
  }

  private hold(id: number, entry: Forwarded): void {
    const longest = entry.request.method === 'catalog' ? CATALOG_PATIENCE_MILLISECONDS : Infinity;
    const absent = new Refusal(
      'UNAVAILABLE',
      'No browser is connected. Start the paired browser, or run "siterig pair" to pair one.',
    );
    const wait = Math.max(0, Math.min(this.expectedUntil - Date.now(), longest));
    entry.patience = setTimeout(() => this.refuse(id, absent), wait);
  }

  private lose(code: number): void {
    if (!this.socket) return;
    this.socket = undefined;
    // A background that was stopped looks just like a browser that quit, until its alarm wakes it.
    this.expectedUntil =
      code === closeCodes.revoked ? 0 : Date.now() + WAKE_MILLISECONDS + 2 * MARGIN_MILLISECONDS;
    for (const [id, { request }] of this.forwarded) {
      this.refuse(id, lost('The browser', request.method));
    }
    this.onChange();
  }

  private refuse(id: number, refusal: Refusal): void {
    clearTimeout(this.forwarded.get(id)?.patience);
    this.receive({ type: 'reply', id, status: toStatus(refusal) });
  }

  private receive(message: FromBrowser): void {
    if (message.type === 'changed') {
      this.onChange();
      return;
    }
    const entry = this.forwarded.get(message.id);
    if (message.type === 'reply') this.forwarded.delete(message.id);
    entry?.send({ ...message, id: entry.request.id });
  }
}
