import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { hostname, userInfo } from 'node:os';
import { type WebSocket, WebSocketServer } from 'ws';
import { randomToken, sign } from '../../backends/bridge/proof';
import { closeCodes, HANDSHAKE_MILLISECONDS, RELAY_HEADER } from '../../backends/bridge/protocol';
import { listenOnLoopback } from './listen';

export type Doorkeeper = {
  /** The secrets that a browser may prove now. */
  secrets(): string[];
  /** Takes the socket or refuses it. `lasting` is what to keep if `secret` was a pairing code. */
  accept(proved: { secret: string; lasting: string; welcome(): WebSocket }): boolean;
};

/** A web page cannot forge its Origin, and one on a rebound name gives itself away by its Host. */
function isFromExtension({ headers, socket }: IncomingMessage): boolean {
  const isExtension = /^(chrome|moz)-extension:\/\//.test(headers.origin ?? '');
  return isExtension && headers.host === `127.0.0.1:${socket.localPort}`;
}

async function greet(socket: WebSocket, port: number, keeper: Doorkeeper): Promise<void> {
  const challenge = randomToken();
  socket.send(JSON.stringify({ challenge }));
  const signal = AbortSignal.timeout(HANDSHAKE_MILLISECONDS);
  const hello = JSON.parse(String((await once(socket, 'message', { signal }))[0]));
  const challenges = { relay: challenge, browser: String(hello.challenge) };
  for (const secret of keeper.secrets()) {
    const credentials = { port, secret };
    if (hello.proof !== (await sign('browser', credentials, challenges))) continue;
    const proof = await sign('relay', credentials, challenges);
    const lasting = await sign('lasting', credentials, challenges);
    const welcome = (): WebSocket => {
      socket.send(JSON.stringify({ proof, name: `${userInfo().username}@${hostname()}` }));
      return socket;
    };
    const isOpen = socket.readyState === socket.OPEN;
    if (!isOpen || !keeper.accept({ secret, lasting, welcome })) socket.close(closeCodes.occupied);
    return;
  }
  socket.close(closeCodes.unproved);
}

/** Listens for the extension. Gives the port. */
export async function openBrowserDoor(wantedPort: number, keeper: Doorkeeper): Promise<number> {
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer((_, response) => {
    response.writeHead(204, { [RELAY_HEADER]: '1' }).end();
  });
  const port = await listenOnLoopback(server, wantedPort).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Another program holds port ${wantedPort}. Stop it, or run "siterig pair --port PORT" with a free port.`,
    );
  });
  server.on('upgrade', (request, stream, head) => {
    if (!isFromExtension(request)) {
      stream.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => {});
      greet(socket, port, keeper).catch(() => socket.terminate());
    });
  });
  return port;
}
