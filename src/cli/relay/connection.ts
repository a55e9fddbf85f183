import { connect, type Socket } from 'node:net';
import { Refusal } from '../../action/status';
import { type FromBrowser, HANDSHAKE_MILLISECONDS } from '../../backends/bridge/protocol';
import type { Address } from './address';
import { type ClientMethods, type Introduction, readMessages, writeMessage } from './messages';

export type RequestOptions = { signal?: AbortSignal; onProgress?(text: string): void };

type Pending = RequestOptions & { resolve(value: never): void; reject(error: Error): void };

/** A call is never sent twice, because it may have been a write that went through. */
export function lost(what: string, method: string): Refusal {
  return method === 'call'
    ? new Refusal(
        'UNKNOWN',
        `${what} went away during the call, which may or may not have run. Read the page before you repeat it.`,
      )
    : new Refusal('UNAVAILABLE', `${what} went away.`);
}

/** One client's line to a relay. */
export class Connection {
  /** The actions may have changed, or a browser came or went. */
  onChange?: () => void;
  readonly closed: Promise<void>;
  private readonly pending = new Map<number, Pending & { method: string }>();
  private requestCount = 0;

  constructor(private readonly socket: Socket) {
    readMessages<FromBrowser>(socket, (message) => this.receive(message));
    this.closed = new Promise((resolve) => {
      socket.on('close', () => {
        for (const { reject, method } of this.pending.values()) reject(lost('The relay', method));
        resolve();
      });
    });
  }

  request<Method extends keyof ClientMethods>(
    method: Method,
    params: Parameters<ClientMethods[Method]>[0],
    options: RequestOptions = {},
  ): Promise<ReturnType<ClientMethods[Method]>> {
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      if (this.socket.destroyed) throw new Refusal('UNAVAILABLE', 'The relay has stopped.');
      const id = ++this.requestCount;
      writeMessage(this.socket, { type: 'request', id, method, params });
      this.pending.set(id, { ...options, method, resolve, reject });
      options.signal?.addEventListener('abort', () => {
        if (this.pending.has(id)) writeMessage(this.socket, { type: 'cancel', id });
      });
    });
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(message: FromBrowser): void {
    if (message.type === 'changed') {
      this.onChange?.();
      return;
    }
    const pending = this.pending.get(message.id);
    if (message.type === 'progress') {
      pending?.onProgress?.(message.text);
      return;
    }
    this.pending.delete(message.id);
    if (message.status) pending?.reject(new Refusal(message.status.code, message.status.message));
    else pending?.resolve(message.value as never);
  }
}

/** Gives nothing if the relay is gone, whatever holds its port now. */
export function connectTo(
  address: Address | undefined,
  client: Introduction,
): Promise<Connection | undefined> {
  return new Promise((resolve) => {
    if (!address) return resolve(undefined);
    const socket = connect({ host: '127.0.0.1', port: address.port, noDelay: true });
    socket.on('error', () => {}).on('close', () => resolve(undefined));
    socket.setTimeout(HANDSHAKE_MILLISECONDS, () => socket.destroy());
    socket.write(address.knock);
    socket.once('data', (data) => {
      if (data.toString() !== address.welcome) return socket.destroy();
      socket.setTimeout(0);
      writeMessage(socket, { type: 'hello', client });
      resolve(new Connection(socket));
    });
  });
}
