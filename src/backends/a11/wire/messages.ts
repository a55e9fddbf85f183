import { Decoder, Encoder } from '@msgpack/msgpack';
import { WireFault } from './fault';

const WIRE_VERSION = 1;
/** The variant of a fragment that holds its data. The other one points into another node. */
const INLINE = 0;

export type Headers = Record<string, Uint8Array>;

/** One value. Without a media type, it has that of the chunk before it on its node. */
export type Chunk = { mediaType: string; attributes: Headers; data: Uint8Array };

/** A chunk on its way to a node, which is the stream behind one port of one call. */
export type Fragment = { node: string; chunk: Chunk; position: number | null; continued: boolean };

export type Port = { name: string; node: string };

export type Call = { id: string; name: string; inputs: Port[]; outputs: Port[]; headers: Headers };

export type Message = { calls: Call[]; fragments: Fragment[]; headers: Headers };

/** The code is one of gRPC's: 0 is success. */
export type WireStatus = { code: number; message: string };

const encoder = new Encoder();
// The decoder allocates an array at its declared length, before it has seen the items.
const decoder = new Decoder({ maxArrayLength: 16_384 });

/** A record is its fields one after another: a short array without its one-byte head. */
function record(...fields: unknown[]): Uint8Array {
  return encoder.encode(fields).subarray(1);
}

type Check<Value> = (value: unknown) => value is Value;

const isText = (value: unknown): value is string => typeof value === 'string';
const isFlag = (value: unknown): value is boolean => typeof value === 'boolean';
const isBytes = (value: unknown): value is Uint8Array => value instanceof Uint8Array;
const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;
const isAnything = (value: unknown): value is unknown => value !== undefined;
const isRecords = (value: unknown): value is Uint8Array[] =>
  Array.isArray(value) && value.every(isBytes);
const isHeaders = (value: unknown): value is Headers =>
  value?.constructor === Object && Object.values(value as object).every(isBytes);
const orNull =
  <Value>(check: Check<Value>): Check<Value | null> =>
  (value) =>
    value === null || check(value);

/** Makes the reader of one kind of record, from a check for each of its fields. */
function reader<Fields extends unknown[]>(
  kind: string,
  ...checks: { [Index in keyof Fields]: Check<Fields[Index]> }
): (bytes: Uint8Array) => Fields {
  return (bytes) => {
    const fields: unknown[] = [];
    try {
      for (const field of decoder.decodeMulti(bytes)) {
        if (!checks[fields.length]?.(field))
          throw new TypeError(`Field ${fields.length} is wrong.`);
        fields.push(field);
      }
    } catch (cause) {
      throw new WireFault(`a malformed ${kind}`, { cause });
    }
    if (fields.length < checks.length) throw new WireFault(`an incomplete ${kind}`);
    return fields as Fields;
  };
}

const readMessage = reader('message', isCount, isRecords, isRecords, isHeaders);
const readCall = reader('call', isText, isText, isRecords, isRecords, isHeaders);
const readPort = reader('port', isText, isText);
const readFragment = reader('fragment', isText, isCount, isBytes, orNull(isCount), isFlag);
const readChunk = reader('chunk', orNull(isBytes), isText, isBytes);
const readMetadata = reader('chunk description', isText, isAnything, isHeaders);
const readStatus = reader('status', isCount, isText, isAnything);

function encodePort({ name, node }: Port): Uint8Array {
  return record(name, node);
}

function decodePort(bytes: Uint8Array): Port {
  const [name, node] = readPort(bytes);
  return { name, node };
}

function encodeCall({ id, name, inputs, outputs, headers }: Call): Uint8Array {
  return record(id, name, inputs.map(encodePort), outputs.map(encodePort), headers);
}

function decodeCall(bytes: Uint8Array): Call {
  const [id, name, inputs, outputs, headers] = readCall(bytes);
  return { id, name, inputs: inputs.map(decodePort), outputs: outputs.map(decodePort), headers };
}

function encodeFragment({ node, chunk, position, continued }: Fragment): Uint8Array {
  const metadata = record(chunk.mediaType, null, chunk.attributes);
  return record(node, INLINE, record(metadata, '', chunk.data), position, continued);
}

function decodeFragment(bytes: Uint8Array): Fragment {
  const [node, variant, content, position, continued] = readFragment(bytes);
  if (variant !== INLINE) throw new WireFault('a reference in place of a value');
  const [metadata, reference, data] = readChunk(content);
  if (reference) throw new WireFault('a reference in place of a value');
  const [mediaType, , attributes] = metadata ? readMetadata(metadata) : ['', null, {}];
  return { node, chunk: { mediaType, attributes, data }, position, continued };
}

export function encodeMessage({ calls, fragments, headers }: Message): Uint8Array {
  return record(WIRE_VERSION, fragments.map(encodeFragment), calls.map(encodeCall), headers);
}

/** Throws a WireFault, and nothing else, on any bytes that are not a message. */
export function decodeMessage(bytes: Uint8Array): Message {
  const [version, fragments, calls, headers] = readMessage(bytes);
  if (version !== WIRE_VERSION) {
    throw new WireFault(`version ${version} of the protocol, and Siterig speaks ${WIRE_VERSION}`);
  }
  return { calls: calls.map(decodeCall), fragments: fragments.map(decodeFragment), headers };
}

export function encodeStatus({ code, message }: WireStatus): Uint8Array {
  return record(code, message, []);
}

export function decodeStatus(bytes: Uint8Array): WireStatus {
  const [code, message] = readStatus(bytes);
  return { code, message };
}
