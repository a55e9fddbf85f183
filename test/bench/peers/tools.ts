import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { built } from '../../../scripts/outputs';
import { cacheFolder, installApp } from '../../harness/apps';

/** agent-browser needs Node 24, and every server gets the same one. */
function node24() {
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  const folder = join(cacheFolder(), 'node24');
  if (!existsSync(join(folder, 'bin/node'))) {
    execFileSync('micromamba', ['create', '-qy', '-p', folder, '-c', 'conda-forge', 'nodejs=24']);
  }
  return join(folder, 'bin/node');
}

/** The same client for all: the MCP SDK's, on stdio. */
async function connect(account, args, env = {}) {
  const client = new Client({ name: 'benchmark', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: node24(),
      args,
      cwd: account.folder,
      env: { ...account.env, ...env },
      stderr: 'ignore',
      maxBufferSize: 2 ** 28,
    }),
  );
  async function call(name, args = {}) {
    const result = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 180_000,
    });
    const text = result.content.map((part) => part.text ?? '').join('\n');
    if (result.isError) throw new Error(`${name}: ${text}`);
    return text;
  }
  return { client, call, close: () => client.close() };
}

/** The last ref that `pattern` captures in what a tool has shown so far. */
function refIn(shown, pattern) {
  const ref = [...shown.matchAll(new RegExp(pattern, 'g'))].at(-1)?.[1];
  if (!ref) throw new Error(`Nothing matches ${pattern} in:\n${shown.slice(-3000)}`);
  return ref;
}

/**
 * Each tool has `open`, `read` (all of the page), and `visit`, `click` and `enter`, which return what
 * a model would be shown of their result. A target says how each kind of tool aims at one element:
 * by a ref out of what it was `shown`, or by a selector, which costs the tool nothing to learn.
 */
async function siterig(account, origins, kind) {
  built(kind);
  const flags = [...(await account.launchFlags(kind)), ...origins.flatMap((at) => ['--allow', at])];
  const server = await connect(account, [account.command[1], 'mcp', '--launch', ...flags]);
  const { call } = server;
  const visit = (url) => call('navigate', { url });
  return {
    ...server,
    visit,
    open: visit,
    async read() {
      const parts = [];
      let cursor = undefined as string | undefined;
      do {
        parts.push(await call('read_page', { cursor }));
        cursor = /cursor=(\S+)$/.exec(parts.at(-1).slice(-200))?.[1];
      } while (cursor);
      return parts.join('\n');
    },
    click: (target, shown) => call('click', { ref: refIn(shown, target.siterig) }),
    enter: (target, shown, value) =>
      call('fill', { ref: refIn(shown, target.siterig), value, submit: true }),
  };
}

async function playwright(account, { bin, browser }, flags) {
  const args = [bin('playwright-mcp'), '--headless', '--isolated', '--executable-path', browser];
  const server = await connect(account, [...args, ...flags]);
  const { call } = server;
  /** An act's inline diff is enough for a model. Without one, it must read the snapshot's file. */
  async function act(name, args) {
    const text = await call(name, args);
    if (text.includes('### Snapshot changes')) return text;
    const file = /\[Snapshot\]\((.+?)\)/.exec(text)?.[1];
    return file ? text + readFileSync(resolve(account.folder, file), 'utf8') : text;
  }
  return {
    ...server,
    open: (url) => call('browser_navigate', { url }),
    visit: (url) => act('browser_navigate', { url }),
    read: () => call('browser_snapshot'),
    click: ({ selector }) => act('browser_click', { target: selector }),
    enter: ({ selector }, _, text) => act('browser_type', { target: selector, text, submit: true }),
  };
}

async function devtools(account, { bin, browser }) {
  const args = [
    bin('chrome-devtools-mcp'),
    '--headless',
    '--isolated',
    '--executablePath',
    browser,
  ];
  const server = await connect(
    account,
    [...args, '--no-usage-statistics', '--no-performance-crux'],
    {
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
    },
  );
  const pageId = Number(/^(\d+):/m.exec(await server.call('list_pages'))[1]);
  const call = (name, args) => server.call(name, { pageId, ...args });
  const open = (url) => call('navigate_page', { type: 'url', url });
  const read = () => call('take_snapshot');
  return {
    ...server,
    open,
    read,
    visit: async (url) => (await open(url)) + (await read()),
    click: (target, shown) =>
      call('click', { uid: refIn(shown, target.devtools), includeSnapshot: true }),
    enter: async (target, shown, value) =>
      (await call('fill', { uid: refIn(shown, target.devtools), value })) +
      (await call('press_key', { key: 'Enter', includeSnapshot: true })),
  };
}

async function agentBrowser(account, { bin, browser }, session, settings) {
  const server = await connect(account, [bin('agent-browser'), 'mcp'], {
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_EXECUTABLE_PATH: browser,
    AGENT_BROWSER_SESSION: session,
  });
  const call = (name, args) => server.call(`agent_browser_${name}`, args);
  const open = (url) => call('open', { url });
  const look = () => call('snapshot', { interactive: false, ...settings });
  return {
    ...server,
    open,
    read: () => call('snapshot', { interactive: false }),
    visit: async (url) => (await open(url)) + (await look()),
    click: async ({ selector }) => (await call('click', { selector })) + (await look()),
    enter: async ({ selector }, _, text) =>
      (await call('fill', { selector, text })) +
      (await call('press', { key: 'Enter' })) +
      (await look()),
    // Its browser belongs to a daemon, which outlives the server.
    close: () => call('close').finally(server.close),
  };
}

/** How to start each tool and setting. Those that only act differently are left out of reading. */
export async function toolsFor(account, origins) {
  const modules = join(installApp('peers'), 'node_modules');
  const loopbackOnly = (await account.launchFlags('chromium')).at(-1);
  const sandbox = process.getuid?.() === 0 ? '--no-sandbox' : '';
  const script = `#!/bin/sh\nexec '${loopbackOnly}' ${sandbox} "$@"\n`;
  const peers = {
    bin: (name) => join(modules, '.bin', name),
    browser: account.write('peer-browser', script, { mode: 0o755 }),
  };
  return [
    { name: 'Siterig', start: () => siterig(account, origins, 'chromium') },
    { name: 'Siterig, Firefox', start: () => siterig(account, origins, 'firefox') },
    { name: 'PW', isPeer: true, start: () => playwright(account, peers, []) },
    {
      name: 'PW, no settling',
      isPeer: true,
      actsOnly: true,
      start: () => playwright(account, peers, ['--timeout-settle', '0']),
    },
    { name: 'CD', isPeer: true, start: () => devtools(account, peers) },
    { name: 'AB', isPeer: true, start: () => agentBrowser(account, peers, 'full', {}) },
    {
      name: 'AB, deltas',
      isPeer: true,
      actsOnly: true,
      start: () => agentBrowser(account, peers, 'delta', { delta: true, compact: true }),
    },
  ];
}
