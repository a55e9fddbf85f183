import { execFileSync } from 'node:child_process';
import { Account } from '../../e2e/bridge/account';
import { serve } from '../../harness/server';
import { median, printTable, time } from '../measure';
import { toolsFor } from '../peers/tools';

const WARM_UP_CALLS = 200;
const CALLS = 500;
const COMMANDS = 30;
const LAUNCHES = 7;

/** Takes turns, so that a busy moment costs each of them alike. */
async function medians(works, rounds) {
  const samples = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) samples[index].push(await work());
  }
  return samples.map(median);
}

async function trivialCalls(tools, url) {
  const rows = [];
  for (const tool of tools.filter(({ isPeer }) => !isPeer)) {
    const server = await tool.start();
    await server.open(url);
    const works = [() => server.call('list_tasks'), server.read];
    const timed = works.map((work) => () => time(work));
    await medians(timed, WARM_UP_CALLS);
    const [background, read] = await medians(timed, CALLS);
    rows.push({ '': tool.name, list_tasks: background, read_page: read });
    await server.close();
  }
  printTable(`A trivial call over MCP (ms, median of ${CALLS}; target 2)`, rows);
}

async function shellCalls(account, site) {
  await account.open([
    site.url(),
    ...(await account.launchFlags('chromium')),
    '--allow',
    site.origin,
  ]);
  const run = (args) => () =>
    time(() => execFileSync(process.execPath, args, { env: account.env }));
  const works = [run(['-e', '0']), run([account.command[1], 'call', 'read_page'])];
  const [node, call] = await medians(works, COMMANDS);
  await account.endCommands();
  printTable(`A call from a shell (ms, median of ${COMMANDS}; target within 2x)`, [
    { 'node -e 0': node, 'siterig call': call, ratio: call / node },
  ]);
}

async function launches(tools, url) {
  const compared = tools.filter(({ name }) => ['Siterig', 'PW'].includes(name));
  const works = compared.map((tool) => async () => {
    const started = performance.now();
    const server = await tool.start();
    await server.client.listTools();
    const shown = await server.visit(url);
    const milliseconds = performance.now() - started;
    await server.close();
    if (!shown.includes('Apples')) throw new Error(`${tool.name} did not show the page: ${shown}`);
    return milliseconds;
  });
  const [siterig, playwright] = await medians(works, LAUNCHES);
  printTable(
    `Launch to the first page read, in Chromium (ms, median of ${LAUNCHES}; target no slower)`,
    [{ Siterig: siterig, 'Playwright MCP': playwright, ratio: siterig / playwright }],
  );
}

/** Arguments choose among `mcp`, `shell` and `launch`. */
export default async function bridge(chosen) {
  const account = new Account();
  const site = await serve({ '/': '<h1>Apples</h1><button>Buy</button>' });
  try {
    const tools = await toolsFor(account, [site.origin]);
    const parts = {
      mcp: () => trivialCalls(tools, site.url()),
      shell: () => shellCalls(account, site),
      launch: () => launches(tools, site.url()),
    };
    for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
  } finally {
    site.close();
    await account.close();
  }
}
