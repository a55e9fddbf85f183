import { backendFor } from '../../src/backends/a11/backend';
import { move } from '../fixtures/a11-turn';

/** Runs a turn whose calls are answered at once, so that all the time taken is the client's. */
export function runTurn(route) {
  const nothing = () => {};
  return backendFor(route).runTurn({
    instruction: '',
    message: 'Move blobs.',
    history: [],
    roundCap: 12,
    signal: new AbortController().signal,
    catalog: async () => ({ actions: [move] }),
    call: async () => ({ text: '{"moved":[{"id":2,"x":1,"y":1,"z":0}]}', images: [] }),
    remember: nothing,
    write: nothing,
    note: nothing,
  });
}

/** Sends back each frame, or only the last of every so many. */
export function echo(url, every) {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  let count = 0;
  socket.onmessage = ({ data }) => {
    if (++count % every === 0) socket.send(data);
  };
}
