import { limits } from '../../../action/limits';
import { Refusal, toStatus } from '../../../action/status';
import { CLOSE, SUCCESS, statusChunk, textChunk } from './chunks';
import type { Link } from './link';
import type { Call, Chunk, Fragment } from './messages';
import { NodeReader } from './node-reader';
import { DISPATCH_STATUS, LOG, nodeOf, STATUS } from './reserved';

export type Request = {
  id: string;
  name: string;
  /** The values on each port that was written to. */
  inputs: Map<string, Chunk[]>;
  /** Fires when the backend cancels the call or the connection ends. */
  signal: AbortSignal;
  log(text: string): void;
};

/** Returns the values for the call's one output port, or throws a Refusal. */
export type Serve = (request: Request) => Promise<Chunk[]>;

function last(node: string, chunk: Chunk): Fragment {
  return { node, chunk, position: 0, continued: false };
}

/** One call from the backend, from its first input to its status. */
export class IncomingCall {
  private readonly cancelling = new AbortController();
  private logCount = 0;
  private acknowledged = false;

  constructor(
    private readonly link: Link,
    private readonly readers: Map<string, NodeReader>,
    private readonly call: Call,
  ) {}

  cancel(reason: Refusal): void {
    this.cancelling.abort(reason);
  }

  /** Never rejects: a failure goes back as the call's status. */
  async answer(serve: Serve): Promise<void> {
    const { id, name, outputs } = this.call;
    const { signal } = this.cancelling;
    const ends = [...outputs.map((port) => port.node), nodeOf(id, LOG)];
    try {
      const inputs = await this.readInputs();
      signal.throwIfAborted();
      const chunks = await serve({ id, name, inputs, signal, log: (text) => this.log(text) });
      const values = outputs.flatMap(({ node }) =>
        chunks.map((chunk, position) => ({
          node,
          chunk,
          position,
          continued: position < chunks.length - 1,
        })),
      );
      const closes = ends.map((node) => last(node, CLOSE));
      this.send([...values, ...closes, last(nodeOf(id, STATUS), SUCCESS)]);
    } catch (error) {
      const status = statusChunk(toStatus(error));
      this.send([...ends, nodeOf(id, STATUS)].map((node) => last(node, status)));
    } finally {
      for (const { node } of this.call.inputs) this.readers.delete(node);
    }
  }

  /** Nothing runs before every input has ended, so half a call never acts. */
  private readInputs(): Promise<Request['inputs']> {
    return new Promise((resolve, reject) => {
      const inputs: Request['inputs'] = new Map();
      let open = this.call.inputs.length;
      let bytes = 0;
      for (const { name, node } of this.call.inputs) {
        const chunks: Chunk[] = [];
        const reader = new NodeReader({
          onChunk(chunk) {
            bytes += chunk.data.length;
            if (bytes <= limits.argumentBytes) chunks.push(chunk);
            else reject(tooLarge());
          },
          onEnd({ failure, marked }) {
            if (marked) inputs.set(name, chunks);
            if (failure) reject(failure);
            else if (--open === 0) resolve(inputs);
          },
        });
        this.readers.set(node, reader);
      }
      if (open === 0) resolve(inputs);
      const { signal } = this.cancelling;
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  }

  private log(text: string): void {
    const node = nodeOf(this.call.id, LOG);
    this.send([{ node, chunk: textChunk(text), position: this.logCount++, continued: true }]);
  }

  /** The backend does not wait for the acknowledgement, so it rides with the first answer. */
  private send(fragments: Fragment[]): void {
    const acknowledgement = last(nodeOf(this.call.id, DISPATCH_STATUS), SUCCESS);
    this.link.send(this.acknowledged ? fragments : [acknowledgement, ...fragments]);
    this.acknowledged = true;
  }
}

function tooLarge(): Refusal {
  return new Refusal(
    'RESOURCE_EXHAUSTED',
    `The arguments are over the limit of ${limits.argumentBytes} bytes.`,
  );
}
