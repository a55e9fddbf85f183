import type { Socket } from 'node:net';
import type { Cancel, Client, Methods, RequestOf } from '../../backends/bridge/protocol';

/** What the relay answers by itself. */
type RelayMethods = {
  status(params: object): { port: number; connected: boolean; clients: string[] };
  /** Takes a browser that proves this secret in place of the paired one. Answers once it has. */
  offer(params: { secret: string }): void;
};

export type ClientMethods = Methods & RelayMethods;

/** A client without an id is known by its name, and keeps its tab from one connection to the next. */
export type Introduction = Omit<Client, 'id'> & { id?: string };

export type FromClient =
  { type: 'hello'; client: Introduction } | RequestOf<ClientMethods> | Cancel;

export function writeMessage(socket: Socket, message: object): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** One JSON value a line. `readline` would also split at U+2028, which JSON leaves as it is. */
export function readMessages<Message>(socket: Socket, receive: (message: Message) => void): void {
  let unfinished = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) receive(JSON.parse(line));
  });
}
