import { appendFile, mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';
import { installed, run, startProgram } from './program';

const USER = 'Tester';
const PASSWORD = 'only-for-this-test';
const PHP = ['php-cli', 'php-intl', 'php-mbstring', 'php-sqlite3', 'php-xml'];

async function installPhp() {
  const { stdout } = await run('php', ['-m']).catch(() => ({ stdout: '' }));
  if (['intl', 'mbstring', 'pdo_sqlite', 'dom'].every((name) => stdout.includes(name))) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update'])
    .then(() => run('apt-get', ['install', '-y', '--no-install-recommends', ...PHP], { env }))
    .catch((cause) => {
      throw new Error(`MediaWiki needs Debian's ${PHP.join(', ')}.`, { cause });
    });
}

/** Unpacked and not installed, since the package depends on a web server, which would start. */
async function unpack(folder) {
  if (process.getuid() === 0) await run('apt-get', ['update']);
  await run('apt-get', ['download', 'mediawiki', 'mediawiki-classes'], { cwd: folder });
  for (const name of (await readdir(folder)).filter((name) => name.endsWith('.deb'))) {
    await run('dpkg-deb', ['-x', name, '.'], { cwd: folder });
    await rm(join(folder, name));
  }
}

/** Starts a real MediaWiki under /w on loopback, with one user. The first run installs it. */
export async function startMediaWiki() {
  await installPhp();
  const code = join(await installed('debian-mediawiki', unpack), 'usr/share/mediawiki');
  const home = await mkdtemp(join(tmpdir(), 'siterig-wiki-'));
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}/w`;
  const settings = join(home, 'LocalSettings.php');
  const options = { cwd: home, env: { PATH: process.env.PATH, MW_CONFIG_FILE: settings } };
  const maintain = (script, ...args) =>
    run('php', [join(code, 'maintenance', script), ...args], options);
  await maintain(
    'install.php',
    ...['--dbtype=sqlite', `--dbpath=${home}`, `--confpath=${home}`, '--skins=Vector'],
    ...[`--server=http://${host}`, '--scriptpath=/w', `--pass=${PASSWORD}`, 'Test wiki', USER],
  );
  await appendFile(
    settings,
    `$wgPingback = false; $wgRateLimits = []; $wgJobRunRate = 0; $wgCacheDirectory = '${home}/cache';\n`,
  );
  await symlink(code, join(home, 'w'));
  const flags = ['-d', 'opcache.enable_cli=1', '-S', host];
  const stop = await startProgram(`${url}/api.php`, 'php', flags, options);

  /** As a visitor who is not signed in. */
  async function api(parameters) {
    const body = new URLSearchParams({ format: 'json', formatversion: '2', ...parameters });
    const answer = await (await fetch(`${url}/api.php`, { method: 'POST', body })).json();
    if (answer.error) throw new Error(answer.error.info);
    return answer;
  }

  return {
    stop,
    maintain,
    pageUrl: (title) => `${url}/index.php?title=${encodeURIComponent(title)}`,
    write: (title, text) => api({ action: 'edit', title, text, summary: 'Seed', token: '+\\' }),
    async latest(titles) {
      const rvprop = 'ids|user|comment|content';
      const { query } = await api({ action: 'query', prop: 'revisions', titles, rvprop });
      return query.pages[0].revisions[0];
    },
    async signIn(page) {
      await page.goto(`${url}/index.php?title=Special:UserLogin`);
      await page.type('#wpName1', USER);
      await page.type('#wpPassword1', PASSWORD);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    },
  };
}
