import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLOSE, textChunk, textOf } from '../../../src/backends/a11/wire/chunks';
import { WireFault } from '../../../src/backends/a11/wire/fault';
import { decodeMessage, encodeMessage } from '../../../src/backends/a11/wire/messages';
import { NodeReader } from '../../../src/backends/a11/wire/node-reader';
import { Reassembly, toPackets } from '../../../src/backends/a11/wire/packets';

const runs = { seed: 11, numRuns: 300 };
const name = fc.stringMatching(/^[a-z][a-z0-9#-]{0,8}$/);
const headers = fc.dictionary(name, fc.uint8Array(), { maxKeys: 3, noNullPrototype: true });
const ports = fc.array(fc.record({ name, node: name }), { maxLength: 3 });
const message = fc.record({
  calls: fc.array(fc.record({ id: name, name, inputs: ports, outputs: ports, headers }), {
    maxLength: 3,
  }),
  fragments: fc.array(
    fc.record({
      node: name,
      chunk: fc.record({ mediaType: fc.string(), attributes: headers, data: fc.uint8Array() }),
      position: fc.option(fc.nat()),
      continued: fc.boolean(),
    }),
    { maxLength: 3 },
  ),
  headers,
});

function faultsOrSucceeds(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(WireFault);
  }
}

function patterned(length, salt = 0) {
  return Uint8Array.from({ length }, (_, index) => (index * 31 + salt) % 251);
}

describe('the message decoder', () => {
  it('reads back every message that was written', () => {
    const roundTrips = (sent) => void expect(decodeMessage(encodeMessage(sent))).toEqual(sent);
    fc.assert(fc.property(message, roundTrips), runs);
  });

  it('refuses every message that was cut short', () => {
    const property = fc.property(message, fc.nat(), (sent, at) => {
      const bytes = encodeMessage(sent);
      expect(() => decodeMessage(bytes.subarray(0, at % bytes.length))).toThrow(WireFault);
    });
    fc.assert(property, runs);
  });

  it('throws nothing but a fault for changed or random bytes', () => {
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.property(message, changes, fc.uint8Array(), (sent, changed, noise) => {
      const bytes = encodeMessage(sent);
      for (const [at, byte] of changed) bytes[at % bytes.length] = byte;
      faultsOrSucceeds(() => decodeMessage(bytes));
      faultsOrSucceeds(() => decodeMessage(noise));
      faultsOrSucceeds(() => new Reassembly().add(noise));
    });
    fc.assert(property, { ...runs, numRuns: 1000 });
  });

  it('names a version that it does not speak', () => {
    expect(() => decodeMessage(Uint8Array.of(2, 0x90, 0x90, 0x80))).toThrow('version 2');
  });

  it('refuses a list that claims four billion items', () => {
    expect(() => decodeMessage(Uint8Array.of(1, 0xdd, 255, 255, 255, 255))).toThrow(WireFault);
  });
});

describe('packets', () => {
  it('carry a message of any size in frames of at most 64 KiB', () => {
    const size = fc.oneof(
      fc.integer({ min: 1, max: 300_000 }),
      fc.integer({ min: 65_510, max: 65_540 }),
    );
    const property = fc.property(size, fc.nat(), (length, id) => {
      const sent = patterned(length);
      const packets = toPackets(sent, id);
      const reassembly = new Reassembly();
      const received = packets.flatMap((packet) => reassembly.add(packet) ?? []);
      expect(Math.max(...packets.map((packet) => packet.length))).toBeLessThanOrEqual(65_536);
      expect(received.map((bytes) => Buffer.compare(bytes, sent))).toEqual([0]);
    });
    fc.assert(property, { ...runs, numRuns: 40 });
  });

  it('of two messages may interleave', () => {
    const sent = [patterned(100_000, 1), patterned(100_000, 2)];
    const [first, second] = sent.map(toPackets);
    const reassembly = new Reassembly();
    const received = [first[0], second[0], first[1], second[1]].flatMap(
      (packet) => reassembly.add(packet) ?? [],
    );
    expect(received.map((bytes, index) => Buffer.compare(bytes, sent[index]))).toEqual([0, 0]);
  });

  it.each([
    [[1], 'out of order'],
    [[0, 2], 'out of order'],
    [[0, 1, 1], 'out of order'],
    [[0, 0], 'twice'],
  ])('in the order %j are refused', (order, words) => {
    const packets = toPackets(patterned(200_000), 7);
    const reassembly = new Reassembly();
    expect(() => order.map((index) => reassembly.add(packets[index]))).toThrow(words);
  });

  it('are refused once they add up to more than 32 MiB', () => {
    const reassembly = new Reassembly();
    const packets = toPackets(new Uint8Array(33 * 2 ** 20), 1);
    expect(() => packets.map((packet) => reassembly.add(packet))).toThrow('limit of 32 MiB');
  });
});

describe('a node', () => {
  function read(fragments) {
    const events = [];
    const reader = new NodeReader({
      onChunk: (chunk) => events.push(textOf(chunk.data)),
      onEnd: () => events.push('end'),
    });
    for (const fragment of fragments) reader.add(fragment);
    return events;
  }
  const value = (position, continued = true) => ({
    node: 'n',
    chunk: textChunk(String(position)),
    position,
    continued,
  });

  it('gives its values in order however they arrive', () => {
    const fragments = [value(0), value(1), value(2), value(3), value(4, false)];
    const property = fc.property(fc.shuffledSubarray(fragments, { minLength: 5 }), (shuffled) => {
      expect(read(shuffled)).toEqual(['0', '1', '2', '3', '4', 'end']);
    });
    fc.assert(property, runs);
  });

  it('refuses a repeated fragment, and an end with one missing', () => {
    expect(() => read([value(0), value(0)])).toThrow('twice');
    expect(() => read([value(0), value(2), { ...value(0, false), chunk: CLOSE }])).toThrow(
      'missing',
    );
  });
});
