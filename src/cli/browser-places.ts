import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** `chromium` covers Chrome and Edge too. */
export type BrowserKind = 'chromium' | 'firefox';

const commands: Record<BrowserKind, string[]> = {
  chromium: [
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
    'chrome',
    'microsoft-edge',
    'msedge',
  ],
  firefox: ['firefox', 'firefox-esr'],
};

const linuxPaths: Record<BrowserKind, string[]> = {
  chromium: ['/usr/bin/chromium', '/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'],
  firefox: ['/usr/bin/firefox', '/usr/bin/firefox-esr', '/opt/firefox/firefox'],
};

const macPaths: Record<BrowserKind, string[]> = {
  chromium: ['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
    (name) => `${name}.app/Contents/MacOS/${name}`,
  ),
  firefox: ['Firefox.app/Contents/MacOS/firefox'],
};

const windowsPaths: Record<BrowserKind, string[]> = {
  chromium: [
    'Chromium/Application/chrome.exe',
    'Google/Chrome/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ],
  firefox: ['Mozilla Firefox/firefox.exe'],
};

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
}

/** Where a browser may be, best first: on PATH, then in this system's usual places. */
export function browserPlaces(kind: BrowserKind): string[] {
  const { env, platform } = process;
  const names = commands[kind].map((name) => (platform === 'win32' ? `${name}.exe` : name));
  const onPath = within(env.PATH?.split(delimiter) ?? [], names);
  if (platform === 'darwin') {
    const folders = ['/Applications', join(homedir(), 'Applications')];
    return [...onPath, ...within(folders, macPaths[kind])];
  }
  if (platform === 'win32') {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']];
    return [...onPath, ...within(folders, windowsPaths[kind])];
  }
  return [...onPath, ...linuxPaths[kind]];
}
