import { connect } from 'node:net';

type Command = [name: string, params: object];

/** Marionette, Firefox's own remote protocol, frames each JSON message as `length:text`. */
async function* frames(stream: AsyncIterable<Buffer>): AsyncGenerator<unknown[]> {
  let buffered = Buffer.alloc(0);
  for await (const chunk of stream) {
    buffered = Buffer.concat([buffered, chunk]);
    for (let colon = buffered.indexOf(':'); colon > 0; colon = buffered.indexOf(':')) {
      const end = colon + 1 + Number(buffered.toString('utf8', 0, colon));
      if (buffered.length < end) break;
      yield JSON.parse(buffered.toString('utf8', colon + 1, end));
      buffered = buffered.subarray(end);
    }
  }
}

/** Runs commands in order and disconnects, which ends the session. */
export async function runMarionette(port: number, commands: Command[]): Promise<void> {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true });
  const replies = frames(socket);
  try {
    // Firefox speaks first, with its version.
    await replies.next();
    for (const [id, [name, params]] of commands.entries()) {
      const text = JSON.stringify([0, id, name, params]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
      const { value, done } = await replies.next();
      const error = done ? { message: 'it hung up' } : (value[2] as { message: string } | null);
      if (error) throw new Error(`Firefox refused ${name}: ${error.message}`);
    }
  } finally {
    socket.destroy();
  }
}
