import { chown, copyFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';
import { installed, run, startProgram } from './program';

const VERSION = '1.25.5';
const NOBODY = 65534;
const USER = 'tester';
const PASSWORD = 'only-for-this-test';

const install = (folder) =>
  run('micromamba', [
    ...['create', '-y', '-p', join(folder, 'program')],
    ...['-c', 'conda-forge', '--no-deps', `gitea=${VERSION}`],
  ]).catch((cause) => {
    throw new Error('Gitea could not be installed. It needs micromamba on PATH.', { cause });
  });

const settings = (url, port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
LOCAL_ROOT_URL = ${url}/
USE_SUB_URL_PATH = true
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** Starts a real Gitea under a sub-path on loopback, with one user. The first run installs it. */
export async function startGitea() {
  const folder = await installed(`gitea-${VERSION}`, install);
  const home = await mkdtemp(join(tmpdir(), 'siterig-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/git`;
  // Gitea does not run as root, and another user may not be able to read root's cache.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const program = join(home, 'gitea');
  const config = join(home, 'app.ini');
  await copyFile(join(folder, 'program/bin/gitea'), program);
  await writeFile(config, settings(url, port));
  if (owner) for (const path of [home, config]) await chown(path, owner.uid, owner.gid);

  const options = { cwd: home, env: { HOME: home, PATH: process.env.PATH }, ...owner };
  const flags = ['--work-path', home, '--config', config];
  const stop = await startProgram(url, program, [...flags, 'web'], options);
  const account = ['--username', USER, '--password', PASSWORD, '--email', 'tester@example.test'];
  await run(
    program,
    [...flags, 'admin', 'user', 'create', ...account, '--must-change-password=false'],
    options,
  );

  return {
    url,
    stop,
    /** Gitea's REST API, which the pack does not use. */
    async api(path, body?, method = body ? 'POST' : 'GET') {
      const response = await fetch(`${url}/api/v1${path}`, {
        method,
        body: JSON.stringify(body),
        headers: {
          authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`,
          'content-type': 'application/json',
        },
      });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.status === 204 ? undefined : response.json();
    },
    async signIn(page) {
      await page.goto(`${url}/user/login`);
      await page.type('#user_name', USER);
      await page.type('#password', PASSWORD);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    },
  };
}
