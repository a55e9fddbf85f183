import { decode } from '@msgpack/msgpack';
import type { Json } from '../../../action/json';
import { Refusal, type Status, type StatusCode, statusCodes } from '../../../action/status';
import { WireFault } from './fault';
import { type Chunk, decodeStatus, encodeStatus } from './messages';

const STATUS_TYPE = 'application/x-a11-status';
const CLOSE_ATTRIBUTE = 'a11-close';

const statusNumbers: Record<StatusCode, number> = {
  CANCELLED: 1,
  UNKNOWN: 2,
  INVALID_ARGUMENT: 3,
  DEADLINE_EXCEEDED: 4,
  NOT_FOUND: 5,
  PERMISSION_DENIED: 7,
  RESOURCE_EXHAUSTED: 8,
  FAILED_PRECONDITION: 9,
  INTERNAL: 13,
  UNAVAILABLE: 14,
};

const textEncoder = new TextEncoder();
const textDecoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const bytesOf = (text: string): Uint8Array => textEncoder.encode(text);
export const textOf = (bytes: Uint8Array): string => textDecoder.decode(bytes);

export function textChunk(text: string, mediaType = 'text/plain'): Chunk {
  return { mediaType, attributes: {}, data: bytesOf(text) };
}

export function jsonChunk(value: Json): Chunk {
  return textChunk(JSON.stringify(value), 'application/json');
}

export function statusChunk({ code, message }: Status): Chunk {
  const data = encodeStatus({ code: statusNumbers[code], message });
  return { mediaType: STATUS_TYPE, attributes: {}, data };
}

export const SUCCESS: Chunk = {
  mediaType: STATUS_TYPE,
  attributes: {},
  data: encodeStatus({ code: 0, message: '' }),
};

/** Tells the reader that a node's writer has finished. */
export const CLOSE: Chunk = { ...SUCCESS, attributes: { [CLOSE_ATTRIBUTE]: bytesOf('1') } };

/** Ends a stream without adding a value to it. */
export const NOTHING: Chunk = textChunk('', 'application/octet-stream');

export const isStatus = (chunk: Chunk): boolean => chunk.mediaType === STATUS_TYPE;
export const isNothing = (chunk: Chunk): boolean =>
  chunk.data.length === 0 && chunk.mediaType === NOTHING.mediaType;

/** What an encoded status reports. Success is nothing. */
export function failureIn(status: Uint8Array): Refusal | undefined {
  const { code, message } = decodeStatus(status);
  if (code === 0) return undefined;
  const name = statusCodes.find((known) => statusNumbers[known] === code);
  return new Refusal(name ?? 'INTERNAL', message);
}

export function valueIn({ mediaType, data }: Chunk): unknown {
  if (mediaType.startsWith('text/')) return textOf(data);
  try {
    return mediaType.includes('msgpack') ? decode(data) : JSON.parse(textOf(data));
  } catch (cause) {
    throw new WireFault(`a value that cannot be read as ${mediaType || 'JSON'}`, { cause });
  }
}
