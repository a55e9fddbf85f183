import { Rig } from '../../harness/rig';
import { median } from '../measure';
import { timed } from './sample';

/** The time to read a table of 25,000 elements, over that for one of 2,500. */
export async function measureScaling(tool, pages, { repeats }) {
  const times = [];
  for (const path of ['/small-table', '/large-table']) {
    await tool.open(pages.at(path));
    await tool.read();
    const samples = [];
    for (let count = 0; count < 2 * repeats; count++)
      samples.push((await timed(tool.read)).milliseconds);
    times.push(median(samples));
  }
  return { small: times[0], large: times[1] };
}

async function heapKilobytes(session) {
  await session.send('HeapProfiler.collectGarbage');
  await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize / 1024;
}

/**
 * The heaps of the page and the background, before and after 1,000 reads of a page that replaces
 * all its controls before each. A kilobyte kept for each read would show as a megabyte.
 */
export async function measureMemory() {
  const rig = await new Rig('chromium').start();
  try {
    const tab = await rig.open(
      `<table>${'<tr><td>Row<td><button>Edit</button>'.repeat(20)}</table>`,
    );
    const worker = await rig.browser.waitForTarget((target) => target.type() === 'service_worker');
    const sessions = [await tab.page.createCDPSession(), await worker.createCDPSession()];
    async function heapsAfter(reads) {
      for (let count = 0; count < reads; count++) {
        await tab.page.evaluate(
          'void document.body.replaceChildren(document.body.firstChild.cloneNode(true))',
        );
        await tab.run('read_page');
      }
      const [page, background] = await Promise.all(sessions.map(heapKilobytes));
      return { page, background };
    }
    // The compiler's own memory grows until the code is hot.
    return { before: await heapsAfter(500), after: await heapsAfter(1000) };
  } finally {
    await rig.close();
  }
}
