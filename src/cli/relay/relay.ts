import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { randomToken } from '../../backends/bridge/proof';
import type { Client, FromBrowser, RequestOf } from '../../backends/bridge/protocol';
import type { Address } from './address';
import { type Doorkeeper, openBrowserDoor } from './browser-door';
import { BrowserLine } from './browser-line';
import { openClientDoor } from './client-door';
import { type ClientMethods, type FromClient, readMessages, writeMessage } from './messages';

type Events = {
  /** A browser has connected. */
  browser: [];
  /** A browser used a pairing code, and this secret replaces the old one. */
  paired: [secret: string];
  connections: [count: number];
};

/** Joins any number of clients to one browser. It holds no authority: the gate is in the browser. */
export class Relay extends EventEmitter<Events> {
  private readonly id = randomToken();
  private port = 0;
  private readonly sockets = new Set<Socket>();
  private readonly clients = new Map<string, Client>();
  /** What to call when a browser proves each of the pairing codes on offer. */
  private readonly offers = new Map<string, () => void>();
  private readonly browser = new BrowserLine(() => {
    for (const socket of this.sockets) writeMessage(socket, { type: 'changed' });
  });

  constructor(private secret?: string) {
    super();
  }

  /** Gives the port for the browser and the address for clients. */
  async listen(wantedPort = 0): Promise<{ port: number; address: Address }> {
    this.port = await openBrowserDoor(wantedPort, {
      secrets: () => [...this.offers.keys(), ...(this.secret ? [this.secret] : [])],
      accept: (proved) => this.accept(proved),
    });
    return { port: this.port, address: await openClientDoor((socket) => this.admit(socket)) };
  }

  /** Lets the browser drop the tabs and grants of the clients that are known by name. */
  dismissNamedClients(): void {
    for (const id of this.clients.keys()) if (id.startsWith(this.id)) this.dismiss(id);
  }

  private accept({ secret, lasting, welcome }: Parameters<Doorkeeper['accept']>[0]): boolean {
    const onPaired = this.offers.get(secret);
    if (!onPaired && (secret !== this.secret || this.browser.connected)) return false;
    if (onPaired) {
      this.offers.delete(secret);
      this.secret = lasting;
      this.emit('paired', lasting);
    }
    this.browser.take(welcome());
    this.reportClients();
    this.emit('browser');
    onPaired?.();
    return true;
  }

  private reportClients(): void {
    this.browser.tell({ type: 'clients', clients: [...this.clients.values()] });
  }

  private admit(socket: Socket): void {
    const cancellers = new Map<number, () => void>();
    let client: Client;
    function send(message: FromBrowser): void {
      if (message.type === 'reply') cancellers.delete(message.id);
      writeMessage(socket, message);
    }
    readMessages<FromClient>(socket, (message) => {
      if (message.type === 'hello') {
        const { id, name } = message.client;
        client = { ...message.client, id: id ?? `${this.id}/${name}` };
        this.clients.set(client.id, client);
        this.reportClients();
        if (id) socket.on('close', () => this.dismiss(id));
      } else if (message.type === 'cancel') {
        cancellers.get(message.id)?.();
      } else {
        const cancel = this.handle(message, client, send);
        if (cancel) cancellers.set(message.id, cancel);
      }
    });
    this.emit('connections', this.sockets.add(socket).size);
    socket.on('close', () => {
      for (const cancel of cancellers.values()) cancel();
      this.sockets.delete(socket);
      this.emit('connections', this.sockets.size);
    });
  }

  private dismiss(clientId: string): void {
    this.clients.delete(clientId);
    this.reportClients();
  }

  /** Gives the function that cancels the request, unless it has been answered. */
  private handle(
    request: RequestOf<ClientMethods>,
    client: Client,
    send: (message: FromBrowser) => void,
  ): (() => void) | undefined {
    const { id } = request;
    if (request.method === 'status') {
      const others = [...this.clients.values()].filter((other) => other !== client);
      const clients = others.map(({ name }) => name);
      const value = { port: this.port, connected: this.browser.connected, clients };
      send({ type: 'reply', id, value });
      return undefined;
    }
    if (request.method === 'offer') {
      const { secret } = request.params;
      this.offers.set(secret, () => send({ type: 'reply', id }));
      send({ type: 'progress', id, text: 'The code is on offer.' });
      return () => this.offers.delete(secret);
    }
    return this.browser.forward({ request, client, send });
  }
}
