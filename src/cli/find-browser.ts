import { exec } from 'node:child_process';
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { type BrowserKind, browserPlaces } from './browser-places';
import { inHome } from './home';

const run = promisify(exec);

const settings = { chromium: 'SITERIG_CHROMIUM', firefox: 'SITERIG_FIREFOX' } as const;
const debianPackages = { chromium: 'chromium', firefox: 'firefox-esr' } as const;
const downloads = { chromium: 'chrome@stable', firefox: 'firefox@stable' } as const;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Holds the path of the browser that was downloaded. */
function downloadNote(kind: BrowserKind): string {
  return inHome('browsers', `${kind}.txt`);
}

/** The browser that is named or already installed, if there is one. */
export function installedBrowser(
  kind: BrowserKind,
  executable = process.env[settings[kind]],
): string | undefined {
  if (executable) {
    if (isProgram(executable)) return resolve(executable);
    throw new Error(`There is no browser to run at ${executable}.`);
  }
  const note = downloadNote(kind);
  const downloaded = existsSync(note) ? readFileSync(note, 'utf8') : '';
  return [...browserPlaces(kind), downloaded].find(isProgram);
}

async function download(kind: BrowserKind, command: string): Promise<void> {
  const folder = inHome('browsers');
  await mkdir(folder, { recursive: true });
  const { stdout } = await run(command, { cwd: folder });
  // The last line reads "name@version path".
  await writeFile(downloadNote(kind), resolve(folder, stdout.match(/^\S+ (.+)\s*$/m)?.[1] ?? ''));
}

/** The path of a browser to run. Installs one if there is none. */
export async function findBrowser(kind: BrowserKind, executable?: string): Promise<string> {
  const found = installedBrowser(kind, executable);
  if (found) return found;

  const hasApt = existsSync('/usr/bin/apt-get');
  const aptCommand = `apt-get install -y ${debianPackages[kind]}`;
  const downloadCommand = `npx --yes @puppeteer/browsers@2 install ${downloads[kind]}`;
  console.error(`No ${kind} was found, so one is being installed.`);
  const installing =
    hasApt && process.getuid?.() === 0
      ? run(`apt-get update && DEBIAN_FRONTEND=noninteractive ${aptCommand}`)
      : download(kind, downloadCommand);
  const installed = await installing.then(
    () => installedBrowser(kind),
    () => undefined,
  );
  if (installed) return installed;
  const advice = hasApt
    ? `Run: sudo ${aptCommand}`
    : `Set ${settings[kind]} to the path that this prints: ${downloadCommand}`;
  throw new Error(`No ${kind} was found, and installing one failed. ${advice}`);
}
