import { expect, test } from 'vitest';
import { clickIn, openBoards, refsIn } from '../../fixtures/boards';
import { useRig } from '../../harness';

const rig = useRig();

const drawing = (script, style = '') => `
  <canvas width="800" height="400" style="${style}"></canvas>
  <script>
    const canvas = document.querySelector('canvas');
    const pen = canvas.getContext('2d');
    pen.font = '16px sans-serif';
    ${script}
  </script>`;

async function textsOn(tab) {
  const lines = (await tab.run('read_canvas')).split('\n');
  return lines
    .filter((line) => line.startsWith('"'))
    .map((line) => JSON.parse(line.split(' click')[0]));
}

test('text on a canvas that CSS has scaled is clicked where read_canvas says', async () => {
  const tab = await rig.open(
    drawing(
      `const buttons = { Keep: [100, 100], Delete: [600, 300] };
      for (const [name, [x, y]] of Object.entries(buttons)) {
        pen.setTransform(2, 0, 0, 2, x, y);
        pen.fillText(name, 0, 0);
      }
      canvas.onclick = (event) => {
        const [x, y] = [(event.offsetX - 10) * 2, (event.offsetY - 10) * 2];
        const isHit = ([left, base]) => x > left && x < left + 100 && y > base - 25 && y < base;
        document.title = Object.keys(buttons).find((name) => isHit(buttons[name]));
      };`,
      'width: 400px; height: 200px; border: 7px solid; padding: 10px; margin: 30px',
    ),
  );
  const text = await tab.run('read_canvas', { query: 'delete' });
  expect(text).toContain('level: text');
  await tab.run('click', clickIn(text));
  expect(await tab.page.title()).toBe('Delete');
});

test('text that a person cannot see on a canvas is left out', async () => {
  const tab = await rig.open(
    drawing(`
      pen.fillText('wiped', 20, 380);
      pen.fillStyle = 'white'; pen.fillRect(0, 0, 800, 400);
      pen.fillText('white on white', 20, 30);
      pen.fillStyle = 'black';
      pen.fillText('erased', 20, 60); pen.clearRect(15, 42, 80, 24);
      pen.fillText('covered', 20, 90); pen.beginPath(); pen.arc(50, 100, 45, 0, 7); pen.fill();
      pen.fillText('off the edge', -9999, 120);
      pen.fillText('12', 200, 30); pen.clearRect(195, 10, 40, 25); pen.fillText('13', 200, 30);
      pen.save(); pen.beginPath(); pen.rect(0, 0, 1, 1); pen.clip(); pen.fillText('clipped', 200, 60); pen.restore();
      pen.globalAlpha = 0; pen.fillText('see-through', 200, 90); pen.globalAlpha = 1;
      pen.fillText('שלום 🎉', 400, 30);
      pen.strokeText('outlined', 400, 90);
      pen.font = '9px serif'; pen.fillStyle = '#999'; pen.fillText('small print', 400, 60);
      pen.font = '1px serif'; pen.fillText('tiny', 600, 60);`),
  );
  expect(await textsOn(tab)).toEqual(['13', 'שלום 🎉', 'outlined', 'small print']);
});

test('text is followed through a buffer, a rotation and a redraw in every frame', async () => {
  const tab = await rig.open(
    drawing(`
      const buffer = new OffscreenCanvas(100, 40).getContext('2d');
      buffer.font = '20px sans-serif';
      buffer.fillText('buffered', 5, 25);
      let frame = 0;
      (function draw() {
        pen.resetTransform();
        pen.clearRect(0, 0, 800, 400);
        pen.drawImage(buffer.canvas, 400, 200, 200, 80);
        pen.translate(50 + (++frame % 200), 200);
        pen.rotate(-Math.PI / 2);
        pen.fillText('turned', 0, 0);
        document.title = Math.min(frame, 5);
        requestAnimationFrame(draw);
      })();`),
  );
  await expect.poll(() => tab.page.title()).toBe('5');
  expect(await textsOn(tab)).toEqual(['buffered', 'turned']);
  const { x, y } = clickIn(await tab.run('read_canvas'));
  expect([x, y]).toEqual([expect.closeTo(490, -1.5), expect.closeTo(235, -1.5)]);
});

test('a still label outlasts a clock that ticks beside it', async () => {
  const tab = await rig.open(
    drawing(`
      pen.fillText('Time', 20, 30);
      for (let tick = 0; tick <= 25000; tick++) { pen.clearRect(95, 10, 80, 30); pen.fillText(tick, 100, 30); }`),
  );
  expect(await textsOn(tab)).toEqual(['Time', '25000']);
});

test('a site turned on after load offers a reload, and shows what is drawn from then on', async () => {
  const tab = await rig.open(drawing(`pen.fillText('early', 20, 30)`), { on: 'after' });
  expect(await tab.run('read_canvas')).toMatch(/level: picture.*\n.*reload/);
  await tab.page.evaluate(() => pen.fillText('late', 20, 90));
  expect(await textsOn(tab)).toEqual(['late']);
  await tab.page.reload();
  expect(await tab.run('read_canvas')).not.toContain('reload');
  expect(await textsOn(tab)).toEqual(['early']);
});

test('any canvas takes a pointer stroke and gives a picture, and refuses object edits', async () => {
  const tab = await rig.open(
    drawing(
      `const points = [];
      canvas.onpointerdown = canvas.onpointermove = (event) => {
        if (event.buttons) document.title = points.push(event.offsetX * 2 + ',' + event.offsetY * 2) && points.join(' ');
      };`,
      'width: 400px',
    ),
  );
  const [ref] = refsIn(await tab.run('read_canvas'));
  await tab.run('drag', {
    ref,
    path: [
      [100, 100],
      [300, 100],
      [300, 300],
    ],
  });
  expect(await tab.page.title()).toMatch(/^100,100 .*300,100 .*300,300$/);
  expect((await tab.call('screenshot', { ref })).images).toHaveLength(1);
  const { status } = await tab.call('edit_canvas', { edits: [{ op: 'add', kind: 'text' }] });
  expect(status.message).toContain('Use click and drag');
});

test('icons and hidden canvases do not bring the canvas actions, and a real canvas does', async () => {
  const tab = await rig.open(`
    <svg width="24" height="24"><circle r="9"/></svg>
    <svg width="600" height="300" aria-hidden="true"></svg>
    <canvas hidden></canvas><p></p>`);
  const actions = async () => JSON.stringify(await rig.background.tabView(tab.id));
  expect(await actions()).not.toContain('_canvas');
  await tab.page.$eval('p', (host) => {
    host.attachShadow({ mode: 'open' }).innerHTML = '<canvas></canvas>';
  });
  await expect.poll(actions).toContain('read_canvas');
  expect(await tab.run('read_canvas')).toContain('canvas 300x150, level: picture');
});

test('an SVG is edited in its own units under a strict policy, and its hidden text is left out', async () => {
  const body = `<!doctype html><svg width="600" height="300" viewBox="0 0 60 30">
    <g transform="translate(10 5) scale(2)"><rect id="door" width="4" height="6" fill="teal"/><circle r="1"/></g>
    <text y="9" font-size="3" opacity="0">faded</text><text x="-9999">far</text>
    <text y="9" font-size="0">flat</text><text y="9" font-size="3" fill="transparent">clear</text>
    <text x="30" y="9" font-size="3" fill="white">white</text>
    <text x="30" y="20" font-size="3">plain</text>
  </svg>`;
  const headers = {
    'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'",
  };
  const tab = await rig.open((await rig.serve({ '/': { body, headers } })).url());
  const text = await tab.run('read_canvas');
  expect(text).toContain('s1 rectangle name="door" 10,5 8x12 #008080');
  expect(text).toContain('"plain"');
  expect(text).not.toMatch(/faded|far|flat|clear|white/);
  await tab.run('edit_canvas', { edits: [{ op: 'move', id: 's1', dx: 5 }] });
  const left = await tab.page.$eval('rect', (rect) => rect.getBoundingClientRect().left);
  expect(left).toBeCloseTo(8 + 150, 0);
});

test('a step that the app rejects takes the earlier steps back', async () => {
  const tab = await rig.open(`<svg width="600" height="300">
    <rect width="40" height="40"/><rect x="99" width="40" height="40" style="transform: scale(1)"/>
  </svg>`);
  const markup = () => tab.page.$eval('svg', (svg) => svg.outerHTML);
  const before = await markup();
  await tab.run('read_canvas');
  const edits = [
    { op: 'remove', ids: ['s1'] },
    { op: 'add', kind: 'ellipse', text: 'New' },
    { op: 'move', ids: ['s2'], dx: 50 },
  ];
  expect((await tab.call('edit_canvas', { edits })).status.message).toMatch(/Edit 3.*did not take/);
  expect(await markup()).toBe(before);
});

test('5,000 objects are read in bounded pages that reach every one, and edited in a short answer', async () => {
  const tab = await openBoards(rig, 'konva', { extra: 5000 });
  const ids = new Set();
  let cursor = '';
  do {
    const result = await tab.call('read_canvas', cursor ? { cursor } : {});
    expect(result.text.length).toBeLessThan(7000);
    for (const [id] of result.value.matchAll(/^s\d+/gm)) ids.add(id);
    cursor = result.cursor;
  } while (cursor);
  expect(ids.size).toBe(5004);

  const { text } = await tab.apply({ op: 'change', ids: [...ids].slice(-1000), color: 'gold' });
  expect(text.length).toBeLessThan(3000);
  expect((await tab.board.shapes()).filter(({ color }) => color === '#ffd700')).toHaveLength(1000);
});
