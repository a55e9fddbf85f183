import { WireFault } from './fault';

const PACKET_BYTES = 64 * 1024;
export const MESSAGE_BYTES = 32 * 1024 * 1024;
const UNFINISHED_MESSAGES = 64;

/** A packet's last byte. The trailer before it is little-endian. */
const WHOLE = 0;
const LATER = 1;
const FIRST = 2;
/** By kind: id and kind; then with a position before them; then with a count before that. */
const TRAILER_BYTES = [9, 13, 17] as const;

type Kind = typeof WHOLE | typeof LATER | typeof FIRST;

function packetOf(payload: Uint8Array, kind: Kind, id: number, position = 0, count = 0): Packet {
  const packet = new Uint8Array(payload.length + TRAILER_BYTES[kind]);
  packet.set(payload);
  const view = new DataView(packet.buffer);
  if (kind === FIRST) view.setUint32(packet.length - 17, count, true);
  if (kind !== WHOLE) view.setUint32(packet.length - 13, position, true);
  view.setUint32(packet.length - 9, id, true);
  view.setUint8(packet.length - 1, kind);
  return packet;
}

/** One binary WebSocket frame. */
export type Packet = Uint8Array<ArrayBuffer>;

export function toPackets(message: Uint8Array, id: number): Packet[] {
  if (message.length + TRAILER_BYTES[WHOLE] <= PACKET_BYTES) return [packetOf(message, WHOLE, id)];
  const size = PACKET_BYTES - TRAILER_BYTES[FIRST];
  const count = Math.ceil(message.length / size);
  return Array.from({ length: count }, (_, position) => {
    const payload = message.subarray(position * size, (position + 1) * size);
    return packetOf(payload, position === 0 ? FIRST : LATER, id, position, count);
  });
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Puts messages together again. They may interleave, but a WebSocket keeps each one in order. */
export class Reassembly {
  private readonly unfinished = new Map<bigint, { count: number; parts: Uint8Array[] }>();
  private heldBytes = 0;

  /** Returns the message that this packet completes, if any. */
  add(packet: Uint8Array): Uint8Array | undefined {
    const kind = packet.at(-1) ?? WHOLE;
    const end = packet.length - (TRAILER_BYTES[kind] ?? Number.POSITIVE_INFINITY);
    if (end <= 0) throw new WireFault('a frame that is not an A11 packet');
    if (this.heldBytes + end > MESSAGE_BYTES) {
      throw new WireFault(`a message over the limit of ${MESSAGE_BYTES / 2 ** 20} MiB`);
    }
    const payload = packet.subarray(0, end);
    if (kind === WHOLE) return payload;

    const view = new DataView(packet.buffer, packet.byteOffset, packet.length);
    const id = view.getBigUint64(packet.length - 9, true);
    if (kind === FIRST) this.begin(id, view.getUint32(end, true));
    const message = this.unfinished.get(id);
    if (message?.parts.length !== view.getUint32(packet.length - 13, true)) {
      throw new WireFault('the parts of a message out of order');
    }
    message.parts.push(payload);
    this.heldBytes += end;
    if (message.parts.length < message.count) return undefined;

    const whole = joined(message.parts);
    this.unfinished.delete(id);
    this.heldBytes -= whole.length;
    return whole;
  }

  private begin(id: bigint, count: number): void {
    if (this.unfinished.has(id)) throw new WireFault('the start of a message twice');
    if (this.unfinished.size === UNFINISHED_MESSAGES) {
      throw new WireFault(`more than ${UNFINISHED_MESSAGES} unfinished messages`);
    }
    this.unfinished.set(id, { count, parts: [] });
  }
}
