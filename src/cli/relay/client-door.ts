import { timingSafeEqual } from 'node:crypto';
import { createServer, type Socket } from 'node:net';
import { randomToken } from '../../backends/bridge/proof';
import { HANDSHAKE_MILLISECONDS } from '../../backends/bridge/protocol';
import type { Address } from './address';
import { listenOnLoopback } from './listen';

/** Lets in the clients that know the address. Nothing that the rest send is parsed or answered. */
export async function openClientDoor(admit: (socket: Socket) => void): Promise<Address> {
  const knock = randomToken();
  const welcome = randomToken();
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    socket.setTimeout(HANDSHAKE_MILLISECONDS, () => socket.destroy());
    socket.once('data', (data) => {
      if (data.length !== knock.length || !timingSafeEqual(data, Buffer.from(knock))) {
        socket.destroy();
        return;
      }
      socket.setTimeout(0).write(welcome);
      admit(socket);
    });
  });
  return { pid: process.pid, port: await listenOnLoopback(server), knock, welcome };
}
