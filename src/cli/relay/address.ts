import { existsSync, readdirSync, rmSync } from 'node:fs';
import type { Credentials } from '../../backends/bridge/protocol';
import { inHome, readPrivate, writePrivate } from '../home';

/**
 * How a client reaches a running relay. The client says `knock` and the relay says `welcome`, which
 * shows each that the other can read this account's files. Both are new for each relay, so a program
 * that takes a dead relay's port learns nothing of use.
 */
export type Address = { pid: number; port: number; knock: string; welcome: string };

export const PAIRED = 'paired';
const OPENED = 'opened';

function addressFile(name: string): string {
  return inHome('relays', `${name}.json`);
}

export function addressOf(name: string): Address | undefined {
  return readPrivate(addressFile(name));
}

export function withdraw(name: string): void {
  rmSync(addressFile(name), { force: true });
}

/** Lets other processes find a relay for as long as this one runs. */
export function publish(address: Address, name = `${OPENED}-${Date.now()}-${process.pid}`): void {
  writePrivate(addressFile(name), address);
  process.on('exit', () => withdraw(name));
}

/** The relays of `siterig open`, newest first. */
export function openedNames(): string[] {
  const files = existsSync(inHome('relays')) ? readdirSync(inHome('relays')) : [];
  return files
    .filter((file) => file.startsWith(OPENED) && file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length))
    .sort()
    .reverse();
}

export function savedPairing(): Credentials | undefined {
  return readPrivate(inHome('pairing.json'));
}

export function savePairing(credentials: Credentials): void {
  writePrivate(inHome('pairing.json'), credentials);
}
