import { execFileSync, execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/outputs';

/** Where tests keep what they install, so that a second checkout need not install it again. */
export function cacheFolder(...names) {
  const base = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const folder = join(base, 'siterig-tests', ...names);
  mkdirSync(folder, { recursive: true });
  return folder;
}

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .flatMap((entry) =>
      entry.isFile() ? join(folder, entry.name) : filesIn(join(folder, entry.name)),
    );
}

/** Runs `make` unless it has already run on files with the same content. */
function once(stamp, files, make) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  make();
  writeFileSync(stamp, digest);
}

/** Installs the packages of test/apps/<name> in the cache, and returns the folder that has them. */
export function installApp(name) {
  const source = join(root, 'test/apps', name);
  const folder = cacheFolder('apps', name);
  const manifests = ['package.json', 'package-lock.json', '.npmrc'].filter((file) =>
    existsSync(join(source, file)),
  );
  once(
    join(folder, '.installed'),
    manifests.map((file) => join(source, file)),
    () => {
      for (const file of manifests) cpSync(join(source, file), join(folder, file));
      execSync('npm ci --ignore-scripts --no-audit --no-fund --include=dev', { cwd: folder });
    },
  );
  return folder;
}

const viteBuild = `
  import { readdirSync } from 'node:fs';
  const { build } = await import(process.argv[1]);
  const input = readdirSync('.').filter((name) => name.endsWith('.html'));
  await build({ logLevel: 'error', build: { outDir: '../site', emptyOutDir: true, reportCompressedSize: false, rolldownOptions: { input } } });`;

/**
 * Bundles each HTML page of test/apps/<name> for production, with its own vite.config if it has
 * one, and returns the folder to serve. Its packages are in `../node_modules` while it builds.
 */
export function buildApp(name) {
  const source = join(root, 'test/apps', name);
  const folder = installApp(name);
  once(join(folder, '.built'), filesIn(source), () => {
    const copy = join(folder, 'source');
    rmSync(copy, { recursive: true, force: true });
    cpSync(source, copy, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
    const vite = new URL('../../node_modules/vite/dist/node/index.js', import.meta.url).href;
    execFileSync(process.execPath, ['--input-type=module', '-e', viteBuild, vite], {
      cwd: copy,
      env: { ...process.env, NODE_ENV: 'production' },
    });
  });
  return join(folder, 'site');
}
