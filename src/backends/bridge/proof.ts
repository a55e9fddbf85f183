import type { Credentials } from './protocol';

/**
 * The relay sends a challenge. The extension answers with its own and a proof, and the relay with
 * its proof. The secret never travels. The port is signed too, so that a program on one port cannot
 * pass the messages on to a relay on another.
 */
export type Challenges = { relay: string; browser: string };

/** `lasting` makes the secret that replaces a pairing code, which is thus good for one use. */
type Purpose = 'browser' | 'relay' | 'lasting';

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function randomToken(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}

export async function sign(
  purpose: Purpose,
  { port, secret }: Credentials,
  { relay, browser }: Challenges,
): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', encoder.encode(secret), algorithm, false, [
    'sign',
  ]);
  const message = encoder.encode(JSON.stringify(['siterig', purpose, port, relay, browser]));
  return toHex(new Uint8Array(await crypto.subtle.sign(algorithm, key, message)));
}

export function toPairingCode({ port, secret }: Credentials): string {
  return `siterig-${port}-${secret}`;
}

export function fromPairingCode(code: string): Credentials {
  const [, port, secret] = code.trim().match(/^siterig-(\d{1,5})-([0-9a-f]{32})$/) ?? [];
  if (!secret || Number(port) > 65_535) {
    throw new Error('That is not a pairing code. Run "siterig pair" and paste the whole code.');
  }
  return { port: Number(port), secret };
}
