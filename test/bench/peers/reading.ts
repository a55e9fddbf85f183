import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../measure';
import { lossesOf } from './losses';
import { byTool, inTurn, timed, tokensIn } from './sample';

/** For entrance animations, and for the browser to finish painting what it has just loaded. */
const restMilliseconds = 400;

async function openReady(tool, { url, ready }) {
  await tool.open(url);
  for (let tries = 0; ready && !(await tool.read()).includes(ready); tries++) {
    if (tries > 50) throw new Error(`${tool.name} never showed "${ready}" on ${url}.`);
    await sleep(100);
  }
  await sleep(restMilliseconds);
}

/**
 * Reads one page with every tool. Only the tool whose turn it is has the page open, as a page that
 * animates would otherwise take the processor from it.
 */
export async function measureReading(tools, page, { visits, repeats, blank }) {
  const samples = byTool(tools, () => ({ whole: [], fresh: [], first: [], text: '' }));
  let losses = null;
  for (let visit = 0; visit < visits; visit++) {
    for (const tool of visit === 0 ? tools : inTurn(tools, visit * 2)) {
      const own = samples[tool.name];
      await openReady(tool, page);
      if (!tool.isPeer) own.first.push((await timed(() => tool.call('read_page'))).milliseconds);
      const { text, milliseconds } = await timed(tool.read);
      own.fresh.push(milliseconds);
      own.text ||= text;
      for (let repeat = 0; repeat < repeats; repeat++)
        own.whole.push((await timed(tool.read)).milliseconds);
      if (tool.name === 'PW' && visit === 0) {
        losses = await lossesOf(
          tool,
          byTool(
            tools.filter(({ isPeer }) => !isPeer),
            ({ name }) => samples[name].text,
          ),
        );
      }
      await tool.open(blank);
    }
  }
  const figures = byTool(tools, ({ name, isPeer }) => ({
    milliseconds: median(samples[name].whole),
    fresh: median(samples[name].fresh),
    first: isPeer ? undefined : median(samples[name].first),
    tokens: tokensIn(samples[name].text),
    text: samples[name].text,
  }));
  return { page, figures, losses };
}
