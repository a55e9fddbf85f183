import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { openBoards, RED } from '../../fixtures/boards';
import { Rig } from '../../harness/rig';
import { median, printTable, time } from '../measure';

const FRAME_MILLISECONDS = 1000 / 60;
const LIBRARIES = ['excalidraw', 'tldraw', 'fabric', 'konva', 'svg', 'three'];

/** Frames as a chart, a spreadsheet and a game draw them. */
const WORKLOADS = [
  { name: 'chart', labels: 40, rectangles: 500, sprites: 0 },
  { name: 'spreadsheet', labels: 600, rectangles: 600, sprites: 0 },
  { name: 'game', labels: 10, rectangles: 2000, sprites: 2000 },
];

async function timed(work) {
  const times = [];
  let result = {};
  for (let run = 0; run < 5; run++) times.push(await time(async () => (result = await work())));
  if (result.status) throw new Error(result.text);
  return { milliseconds: median(times), tokens: encode(result.text).length };
}

async function largeScene(rig, library) {
  const tab = await openBoards(rig, library, { extra: 5000 });
  const [id] = await tab.idsOf(RED);
  const read = await timed(() => tab.call('read_canvas'));
  const edit = await timed(() => tab.edit({ op: 'move', ids: [id], dx: 5 }));
  await rig.closeTabs();
  return {
    library,
    'read ms': read.milliseconds,
    'read tokens': read.tokens,
    'edit ms': edit.milliseconds,
    'edit tokens': edit.tokens,
  };
}

/** Runs in the page, and times the drawing calls of each frame. */
async function drawFrames({ labels, rectangles, sprites }) {
  const pen = document.querySelector('canvas').getContext('2d');
  const sprite = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  sprite.getContext('2d').fillRect(0, 0, 8, 8);
  pen.font = '12px sans-serif';
  const times = [];
  for (let frame = 0; frame < 60; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    pen.clearRect(0, 0, 760, 480);
    for (let at = 0; at < labels; at++) pen.fillText(`Cell ${at}`, (at % 15) * 50, (at / 15) * 12);
    for (let at = 0; at < rectangles; at++) pen.fillRect((at * 7 + frame) % 760, at % 480, 4, 2);
    for (let at = 0; at < sprites; at++) pen.drawImage(sprite, (at * 11) % 760, at % 480);
    times.push(performance.now() - start);
  }
  return times.slice(15);
}

async function watchingCost(rig) {
  // An isolated page has a finer clock.
  const headers = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  };
  const body = '<!doctype html><canvas width="760" height="480"></canvas>';
  const times = WORKLOADS.map(() => ({ never: [], before: [] }));
  for (const on of ['never', 'before', 'before', 'never']) {
    const tab = await rig.open((await rig.serve({ '/': { body, headers } })).url(), { on });
    for (const [index, workload] of WORKLOADS.entries()) {
      times[index][on].push(...(await tab.page.evaluate(drawFrames, workload)));
    }
    if (on === 'before' && !(await tab.run('read_canvas')).includes('level: text')) {
      throw new Error('The canvas was not being watched.');
    }
    await rig.closeTabs();
  }
  return WORKLOADS.map(({ name, labels, rectangles, sprites }, index) => {
    const [off, on] = [median(times[index].never), median(times[index].before)];
    return {
      frame: `${name}: ${labels} labels, ${rectangles} rectangles, ${sprites} sprites`,
      'site off ms': off,
      'site on ms': on,
      '% of a 60 Hz frame (target: under 5)': (100 * (on - off)) / FRAME_MILLISECONDS,
    };
  });
}

/** Arguments: `firefox`, and `scenes` or `watching` for only that part. */
export default async function canvas(args = []) {
  const rig = await new Rig(args.includes('firefox') ? 'firefox' : 'chromium').start();
  try {
    if (!args.includes('scenes')) {
      printTable('Watching a canvas that redraws every frame', await watchingCost(rig));
    }
    if (!args.includes('watching')) {
      const rows = [];
      for (const library of LIBRARIES) rows.push(await largeScene(rig, library));
      printTable('A canvas of 5,000 objects', rows);
    }
  } finally {
    await rig.close();
  }
}
