import type { BrowserKind } from '../browser-places';
import { Misuse, oneOf, webUrl } from '../flags';

export const launchFlags = {
  headless: { type: 'boolean' },
  browser: { type: 'string' },
  executable: { type: 'string' },
  allow: { type: 'string', multiple: true },
  pack: { type: 'string', multiple: true },
} as const;

type LaunchValues = {
  headless?: boolean;
  browser?: string;
  executable?: string;
  allow?: string[];
  pack?: string[];
};

export type LaunchOptions = {
  kind: BrowserKind;
  executable?: string;
  headless: boolean;
  allow: string[];
  /** The texts of pack files, already checked. */
  packs: string[];
};

export function hasDisplay(): boolean {
  const { platform, env } = process;
  return ['darwin', 'win32'].includes(platform) || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

function toOrigin(value: string): string {
  const { origin } = webUrl('--allow', value);
  if (/\*|%2A/.test(origin))
    throw new Misuse(`--allow takes one origin, not the pattern '${value}'.`);
  return origin;
}

export async function launchOptions(values: LaunchValues): Promise<LaunchOptions> {
  const { executable, allow = [], headless = false } = values;
  const guess = /firefox/i.test(executable ?? '') ? 'firefox' : 'chromium';
  const kind = oneOf('--browser', values.browser ?? guess, ['chromium', 'firefox']);
  const packs = values.pack ? await (await import('../pack-file')).packsToInstall(values.pack) : [];
  return { kind, executable, headless, allow: allow.map(toOrigin), packs };
}
