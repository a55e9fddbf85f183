import { bytesOf, CLOSE, NOTHING } from './chunks';
import type { Link } from './link';
import type { Call, Chunk, Fragment, Port } from './messages';
import { NodeReader } from './node-reader';
import { CANCEL, CANCEL_HEADER, nodeOf, STATUS } from './reserved';

export type CallOrder = {
  name: string;
  headers?: Record<string, string>;
  /** Every input port, each with all its values. */
  inputs: Record<string, Chunk[]>;
  /** Every output port, each with what takes its values. */
  outputs: Record<string, (chunk: Chunk) => void>;
  signal?: AbortSignal;
};

/** Values are packed into messages of about this size, well inside what a backend buffers. */
const BATCH_BYTES = 256 * 1024;

function sendInput(link: Link, node: string, chunks: Chunk[]): void {
  let batch: Fragment[] = [];
  let batchBytes = 0;
  for (const [position, chunk] of [...chunks, NOTHING].entries()) {
    if (batch.length > 0 && batchBytes + chunk.data.length > BATCH_BYTES) {
      link.send(batch);
      [batch, batchBytes] = [[], 0];
    }
    batch.push({ node, chunk, position, continued: chunk !== NOTHING });
    batchBytes += chunk.data.length;
  }
  link.send([...batch, { node, chunk: CLOSE, position: 0, continued: false }]);
}

function callOf(id: string, { name, headers = {}, inputs, outputs }: CallOrder): Call {
  const portOf = (port: string): Port => ({ name: port, node: nodeOf(id, port) });
  return {
    id,
    name,
    inputs: Object.keys(inputs).map(portOf),
    outputs: Object.keys(outputs).map(portOf),
    headers: Object.fromEntries(Object.entries(headers).map(([key, text]) => [key, bytesOf(text)])),
  };
}

/** Runs an action on the backend. Resolves when it has succeeded and all its outputs have ended. */
export async function callBackend(
  link: Link,
  readers: Map<string, NodeReader>,
  order: CallOrder,
): Promise<void> {
  const stopped = AbortSignal.any(order.signal ? [link.ended, order.signal] : [link.ended]);
  stopped.throwIfAborted();
  const id = crypto.randomUUID();
  const outputs = Object.entries({ ...order.outputs, [STATUS]: () => {} });
  const finished = new AbortController();
  try {
    await new Promise<void>((resolve, reject) => {
      let open = outputs.length;
      for (const [port, onChunk] of outputs) {
        const reader = new NodeReader({
          onChunk,
          onEnd({ failure }) {
            if (failure) reject(failure);
            else if (--open === 0) resolve();
          },
        });
        readers.set(nodeOf(id, port), reader);
      }
      stopped.addEventListener('abort', () => reject(stopped.reason), finished);
      link.send([], [callOf(id, order)]);
      for (const [port, chunks] of Object.entries(order.inputs)) {
        sendInput(link, nodeOf(id, port), chunks);
      }
    });
  } catch (error) {
    const cancel = { name: CANCEL, headers: { [CANCEL_HEADER]: id }, inputs: {}, outputs: {} };
    link.send([], [callOf(crypto.randomUUID(), cancel)]);
    throw error;
  } finally {
    finished.abort();
    for (const [port] of outputs) readers.delete(nodeOf(id, port));
  }
}
