import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Account } from '../../e2e/bridge/account';
import { printTable } from '../measure';
import { definitionTokens, measureActing } from '../peers/acting';
import { chartOf } from '../peers/chart';
import { measureMemory, measureScaling } from '../peers/growth';
import { servePages } from '../peers/pages';
import { measureReading } from '../peers/reading';
import { reportActing, reportGrowth, reportReading } from '../peers/report';
import { toolsFor } from '../peers/tools';

const options = {
  /** Patterns. `only` is matched against "read PAGE", "act" and "growth"; Siterig always runs. */
  only: { type: 'string', default: '' },
  tools: { type: 'string', default: '' },
  /** Timed reads on each visit to a page, and timed runs of the task. */
  repeats: { type: 'string', default: '3' },
  visits: { type: 'string', default: '2' },
  /** A file for the SVG chart, and a folder for what each tool showed. */
  chart: { type: 'string' },
  save: { type: 'string' },
};

function save(folder, name, text) {
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name.replace(/\W+/g, '-')}.txt`), text);
}

async function read(tools, pages, list, settings) {
  const readers = tools.filter(({ actsOnly }) => !actsOnly);
  const readings = [];
  for (const page of list) {
    const reading = await measureReading(readers, page, { ...settings, blank: pages.at('/blank') });
    for (const [name, { text }] of Object.entries(reading.figures))
      save(settings.save, `${page.name} ${name}`, text);
    readings.push(reading);
  }
  return reportReading(readers, readings);
}

async function act(tools, pages, settings) {
  const acting = await measureActing(tools, pages, settings);
  const definitions = {};
  for (const tool of tools) {
    definitions[tool.name] = await definitionTokens(tool, pages.todos);
    save(settings.save, `task ${tool.name}`, acting[tool.name].shown);
  }
  return reportActing(tools, acting, definitions);
}

async function grow(tools, pages, settings) {
  const scaling = {};
  for (const tool of tools.filter(({ isPeer }) => !isPeer)) {
    scaling[tool.name] = await measureScaling(tool, pages, settings);
  }
  return reportGrowth(scaling, await measureMemory());
}

/** Siterig beside Playwright MCP (PW), Chrome DevTools MCP (CD) and agent-browser (AB). */
export default async function peers(args) {
  const { values } = parseArgs({ args, options });
  const settings = { ...values, repeats: Number(values.repeats), visits: Number(values.visits) };
  const isChosen = (part) => new RegExp(values.only, 'i').test(part);
  const pages = await servePages();
  const account = new Account();
  const tools = [];
  try {
    for (const { start, ...tool } of await toolsFor(account, pages.origins)) {
      if (tool.name !== 'Siterig' && !new RegExp(values.tools).test(tool.name)) continue;
      if (tool.actsOnly && !isChosen('act')) continue;
      tools.push({ ...tool, ...(await start()) });
      await tools.at(-1).open(pages.at('/blank'));
    }
    const list = pages.list.filter(({ name }) => isChosen(`read ${name}`));
    const reports = [];
    if (list.length > 0) reports.push(await read(tools, pages, list, settings));
    if (isChosen('act')) reports.push(await act(tools, pages, settings));
    if (isChosen('growth')) reports.push(await grow(tools, pages, settings));
    printTable(
      'Targets, in Chromium',
      reports.flatMap(({ targets }) => targets),
    );
    if (values.chart) writeFileSync(values.chart, chartOf(reports.flatMap(({ panels }) => panels)));
  } finally {
    await Promise.allSettled(tools.map((tool) => tool.close()));
    await account.close();
    pages.close();
  }
}
