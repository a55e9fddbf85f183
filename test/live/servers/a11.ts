import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { cacheFolder } from '../../harness/apps';
import { freePort } from './free-port';

const run = promisify(execFile);

const VERSION = '0.7.9';
// This version of A11 fails on the newest SDK for Claude.
const packages = [`a11-kit[ollama,claude,vllm]==${VERSION}`, 'anthropic==0.120.0'];

async function install() {
  const folder = cacheFolder(`a11-${VERSION}`);
  const python = join(folder, 'bin/python');
  const done = join(folder, 'installed');
  if (existsSync(done)) return python;
  await run('python3', ['-m', 'venv', folder]).catch((cause) => {
    throw new Error('A11 needs Python 3.11 or later, with its venv module.', { cause });
  });
  await run(python, ['-m', 'pip', 'install', '--quiet', ...packages]);
  await writeFile(done, '');
  return python;
}

const programs = {
  demos: {
    path: '/a11-demos',
    command: (port, home) => [
      ...['a11.demos.web_demos_server', '--no-text-to-image', '--conversation-root', home],
      ...['--ws', '--ws-host', '127.0.0.1', '--ws-port', port],
    ],
  },
  gateway: {
    path: '/a11',
    // By default a gateway also serves a shell, the files of its folder and the microphone.
    command: (port, home) => [
      ...['a11.cli', 'gateway', 'run', '--no-shell-tools', '--no-coding-tools'],
      ...['--no-audio-capture', '--no-speech-recognition', '--conversation-store-root', home],
      ...['--host', '127.0.0.1', '--a11-port', port],
    ],
  },
};

async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Starts the real, unmodified backend on loopback. The first run installs it. */
export async function startA11({ program = 'demos', tls = undefined, variables = {} } = {}) {
  const python = await install();
  const home = await mkdtemp(join(tmpdir(), 'siterig-a11-'));
  const port = await freePort();
  const { path, command } = programs[program];
  const flags = tls ? ['--cert', tls.certificate, '--privkey', tls.key] : [];

  async function launch() {
    // It inherits no variable, so no key or endpoint of the developer's can be used.
    const child = spawn(python, ['-m', ...command(`${port}`, home), ...flags], {
      cwd: home,
      env: { HOME: home, ...variables },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const exited = once(child, 'exit');
    let complaints = '';
    child.stderr.on('data', (data) => {
      complaints += data;
    });
    while (!(await isListening(port))) {
      if (child.exitCode !== null) throw new Error(`A11 did not start:\n${complaints}`);
      await delay(100);
    }
    return async () => {
      child.kill('SIGKILL');
      await exited;
    };
  }

  let kill = await launch();
  return {
    url: `${tls ? 'wss' : 'ws'}://127.0.0.1:${port}${path}`,
    kill: () => kill(),
    async restart() {
      await kill();
      kill = await launch();
    },
    async stop() {
      await kill();
      await rm(home, { recursive: true });
    },
  };
}
