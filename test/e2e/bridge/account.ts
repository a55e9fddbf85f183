import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { built } from '../../../scripts/outputs';
import { findBrowser } from '../../../src/cli/find-browser';
import { connectTo } from '../../../src/cli/relay/connection';
import { freePort } from '../../live/servers/free-port';

/** Scripts that run a browser so that it reaches loopback only. Firefox's `$2` is its profile. */
const wrappers = {
  chromium: (path) =>
    `exec '${path}' '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"`,
  firefox: (path) =>
    `echo 'user_pref("network.dns.forceResolve", "127.0.0.1");' >> "$2/user.js"\nexec '${path}' "$@"`,
};

/** Someone who runs the built command, with a home and a temporary folder of their own. */
export class Account {
  folder = mkdtempSync(join(tmpdir(), 'siterig-'));
  home = join(this.folder, 'home');
  temporary = join(this.folder, 't');
  env = {
    PATH: process.env.PATH,
    HOME: this.folder,
    SITERIG_HOME: this.home,
    TMPDIR: this.temporary,
  };
  /** The program and its first arguments. */
  command = [process.execPath, join(built('command'), 'siterig.cjs')];
  #closers = [];

  constructor() {
    mkdirSync(this.temporary);
  }

  write(name, content, options?) {
    writeFileSync(join(this.folder, name), content, options);
    return join(this.folder, name);
  }

  /** The options that launch this kind of browser. */
  async launchFlags(kind) {
    const script = `#!/bin/sh\n${wrappers[kind](await findBrowser(kind))}\n`;
    const executable = this.write(kind, script, { mode: 0o755 });
    return ['--headless', '--browser', kind, '--executable', executable];
  }

  start(args, { input = '', env = {} } = {}) {
    const [program, ...first] = this.command;
    const child = spawn(program, [...first, ...args], {
      cwd: this.folder,
      env: { ...this.env, ...env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    if (input !== null) child.stdin.on('error', () => {}).end(input);
    const done = once(child, 'close').then(([code]) => ({ code, ...output }));
    this.#closers.push(() => child.kill() && done);
    const firstLine = () =>
      Promise.race([
        once(child.stdout, 'data').then(([text]) => text.trim()),
        done.then(({ stderr }) => Promise.reject(new Error(stderr))),
      ]);
    return { child, output, done, firstLine };
  }

  run(args, options?) {
    return this.start(args, options).done;
  }

  /** Resolves once the browser is ready. */
  async open(args) {
    const opening = this.start(['open', ...args]);
    return { ...opening, url: await opening.firstLine() };
  }

  /** Runs `siterig pair`, and gives its code to `enter`. */
  async pair(enter) {
    this.port ??= await freePort();
    const pairing = this.start(['pair', '--port', String(this.port)]);
    const code = await pairing.firstLine();
    await enter(code);
    return { pairingCode: code, ...(await pairing.done) };
  }

  /** The official SDK's client, on `siterig mcp`. */
  async mcp(args = [], name = 'Test client') {
    const [command, ...first] = this.command;
    const transport = new StdioClientTransport({
      command,
      args: [...first, 'mcp', ...args],
      env: this.env,
    });
    const client = new Client({ name, version: '1' });
    this.#closers.push(() => client.close());
    const session = {
      client,
      transport,
      changes: 0,
      names: async () => (await client.listTools()).tools.map((tool) => tool.name),
      async call(name, args = {}, options?) {
        const result = await client.callTool({ name, arguments: args }, undefined, options);
        return { ...result, text: result.content[0].text };
      },
      /** The ref of the best match. */
      find: async (query) => refIn((await session.call('find', { query })).text),
    };
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      session.changes++;
    });
    await client.connect(transport);
    return session;
  }

  /** The paired browser's relay, if one has been started. */
  relay() {
    const file = join(this.home, 'relays', 'paired.json');
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  }

  secret() {
    return JSON.parse(readFileSync(join(this.home, 'pairing.json'), 'utf8')).secret;
  }

  async stopRelay() {
    const relay = this.relay();
    const connection = await connectTo(relay, {
      id: 'test',
      name: 'Test',
      approvalMilliseconds: 0,
    });
    if (!connection) return;
    process.kill(relay.pid);
    await connection.closed;
  }

  /** The processes and folders of launched browsers. */
  leftovers() {
    const processes = execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).split('\n');
    return [
      ...processes.filter((line) => line.includes(this.temporary)),
      ...readdirSync(this.temporary),
    ];
  }

  async endCommands() {
    await Promise.allSettled(this.#closers.splice(0).map((close) => close()));
  }

  async close() {
    await this.endCommands();
    // A relay that never got a pairing ends by itself.
    await this.stopRelay().catch(() => {});
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function refIn(text) {
  const ref = text.match(/\[(\w+)\]/)?.[1];
  if (!ref) throw new Error(`No ref in: ${text}`);
  return ref;
}
