import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { opener } from './acting';

const rig = useRig();
const open = opener(rig);

const recorder = (types) =>
  `<script>log = []; for (const type of ${JSON.stringify(types.split(' '))}) addEventListener(type, (event) => log.push(type + (event.shiftKey ? '+shift' : '')), true)</script>`;

test('a click sends what a mouse sends, in order, and reports the change', async () => {
  const tab = await open(
    `${recorder('pointerover pointerdown mousedown focusin pointerup mouseup click')}<button onclick="out.textContent = 'Saved'">Save</button><p id=out></p>`,
  );
  expect(await tab.on('click', 'Save')).toContain('Saved');
  expect((await tab.state('log')).join(' ')).toBe(
    'pointerover pointerdown mousedown focusin pointerup mouseup click',
  );
  expect(await tab.on('click', 'button Save')).toContain('Nothing changed');
});

test('double, right and modified clicks arrive as such', async () => {
  const tab = await open(`${recorder('click dblclick contextmenu')}<button>Item</button>`);
  await tab.on('click', 'Item', { double: true });
  await tab.on('click', 'Item', { button: 'right' });
  await tab.on('click', 'Item', { modifiers: ['Shift'] });
  expect(await tab.state('log')).toEqual([
    'click',
    'click',
    'dblclick',
    'contextmenu',
    'click+shift',
  ]);
});

test('a button under a cookie banner is refused, naming the banner and its button', async () => {
  const tab = await open(`<button onclick="bought = true">Buy</button>
    <div style="position:fixed;inset:0 0 auto;height:200px;background:#eee">We use cookies <button onclick="this.parentNode.remove()">Agree</button></div>`);
  const message = await tab.refused('click', 'Buy');
  expect(message).toMatch(/covered by \[e\d+\] "We use cookies/);
  expect(await tab.state('window.bought')).toBeUndefined();
  await tab.run('click', { ref: /\[(e\d+)\] Agree/.exec(message)[1] });
  await tab.on('click', 'Buy');
  expect(await tab.state('window.bought')).toBe(true);
});

test('a button far down, or under a sticky bar, is scrolled to', async () => {
  const tab =
    await open(`<div style="height:760px"></div><button onclick="hits.push(1)">Near</button>
    <div style="height:3000px"></div><div style="height:80px;overflow:auto"><div style="height:900px"></div><button onclick="hits.push(2)">Far</button></div><div style="height:200px"></div>
    <div style="position:fixed;inset:auto 0 0;height:90px;background:#eee">Bar</div><script>hits = []</script>`);
  await tab.on('click', 'Near');
  await tab.on('click', 'Far');
  expect(await tab.state('hits')).toEqual([1, 2]);
});

test('a disabled button is refused', async () => {
  const tab = await open(
    '<button disabled>Pay</button><div role=button aria-disabled=true>Ship</div>',
  );
  expect(await tab.refused('click', 'Pay')).toContain('disabled');
  expect(await tab.refused('click', 'Ship')).toContain('disabled');
});

test('a click on a row does not land on the button in its middle', async () => {
  const tab =
    await open(`<div role=option onclick="hits.push('row')" style="width:400px;text-align:center" aria-label=Alice>a
    <button onclick="hits.push('delete')">Delete</button> b</div><script>hits = []</script>`);
  await tab.on('click', 'option Alice');
  expect(await tab.state('hits')).toEqual(['row']);
});

test('an old ref acts on the same thing or is refused, never on another', async () => {
  const tab = await open(
    `<ul><li><span id=who>Alice</span> <button onclick="deleted.push(who.textContent)">Delete</button></li></ul><script>deleted = []</script>`,
  );
  const ref = await tab.ref('Delete');
  await tab.state(`document.body.insertAdjacentHTML('afterbegin', '<button>Delete</button>')`);
  await tab.run('click', { ref });
  await tab.state(`who.textContent = 'Bob'`);
  expect((await tab.call('click', { ref })).status.message).toContain('stale');
  expect(await tab.state('deleted')).toEqual(['Alice']);
});

test('coordinates on a canvas scaled by CSS count its own pixels', async () => {
  const tab =
    await open(`<canvas aria-label=Board width=1000 height=500 style="width:250px;border:4px solid;margin:30px"
    onclick="at = [event.offsetX * 4, event.offsetY * 4]"></canvas>`);
  await tab.on('click', 'Board', { x: 800, y: 100 });
  expect(await tab.state('at')).toEqual([800, 100]);
  expect(await tab.refused('click', 'Board', { x: 1200, y: 1 })).toContain('1000 by 500');
});

test('hover opens a menu made of CSS alone, and it stays open for the click', async () => {
  const tab = await open(`<style>ul { display: none } nav:hover > ul { display: block }</style>
    <nav><button>Account</button><ul><li><button onclick="left = true">Sign out</button></ul></nav><button>Other</button>`);
  expect(await tab.on('hover', 'Account')).toContain('Sign out');
  await tab.on('click', 'Sign out');
  expect(await tab.state('window.left')).toBe(true);
  expect(await tab.on('hover', 'Other')).toMatch(/Gone:.*Sign out/);
});

test("hover applies a shadow root's adopted style sheet", async () => {
  const tab =
    await open(`<div id=host></div><script>const root = host.attachShadow({ mode: 'open' }), sheet = new CSSStyleSheet();
    sheet.replaceSync('p { display: none } button:hover + p { display: block }'); root.adoptedStyleSheets = [sheet];
    root.innerHTML = '<button>Help</button><p>Try again</p>'</script>`);
  expect(await tab.on('hover', 'Help')).toContain('Try again');
});

test('a drag carries data by HTML drag and drop, and says when nothing takes it', async () => {
  const tab =
    await open(`<div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div><p>Floor</p>
    <div style="height:90px" ondragover="event.preventDefault()" ondrop="got = event.dataTransfer.getData('text/plain')">Done</div>`);
  expect(await tab.on('drag', 'Card', { to: await tab.ref('Floor') })).toContain(
    'nothing there takes a drop',
  );
  await tab.on('drag', 'Card', { to: await tab.ref('Done') });
  expect(await tab.state('got')).toBe('card 7');
});

test('a drag by a distance reaches an element that captures the pointer', async () => {
  const tab =
    await open(`<button style="width:30px" onpointerdown="this.setPointerCapture(event.pointerId); from = event.clientX"
    onpointermove="if (this.hasPointerCapture(event.pointerId)) moved = event.clientX - from">Grip</button>`);
  await tab.on('drag', 'Grip', { dx: 200 });
  expect(await tab.state('moved')).toBeCloseTo(200);
});

test('a drag along a path strokes through each point of a canvas', async () => {
  const tab = await open(`<canvas aria-label=Board width=400 height=400 style="width:200px"
    onpointermove="event.buttons && points.push([event.offsetX * 2, event.offsetY * 2])"></canvas><script>points = []</script>`);
  const path = [
    [20, 20],
    [100, 40],
    [300, 380],
  ];
  await tab.on('drag', 'Board', { path });
  expect(await tab.state('points')).toEqual(path.slice(1));
});

test('scroll moves the pane that an app scrolls, and shows what loads at its end', async () => {
  const tab =
    await open(`<main id=pane style="height:90vh;overflow:auto"><div style="height:3000px">Start</div><p id=last>Last</p></main>
    <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && setTimeout(() => last.append(' and more'), 100)).observe(last)</script>`);
  expect(await tab.run('scroll', { to: 'up' })).toContain('Did not move');
  expect(await tab.run('scroll', { to: 'bottom' })).toContain('Last and more');
  expect(await tab.state('pane.scrollTop')).toBeGreaterThan(2000);
});

test('the touched element is ringed, with no change to the layout or the outline', async () => {
  const tab = await open('<button>Save</button>');
  const size = '[document.documentElement.scrollHeight, document.body.innerHTML]';
  await tab.state(
    `new MutationObserver(() => { window.ringed ||= document.querySelector('siterig-highlight') && ${size} }).observe(document.documentElement, { childList: true })`,
  );
  const before = await tab.state(size);
  expect(await tab.on('click', 'Save')).toContain('Nothing changed');
  expect(await tab.state('ringed')).toEqual(before);
  await expect
    .poll(() => tab.state(`document.querySelector('siterig-highlight') === null`))
    .toBe(true);
});

test('acts work under a strict policy with Trusted Types', async () => {
  const headers = {
    'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'",
  };
  const site = await rig.serve({
    '/': { headers, body: '<details><summary>More</summary><input aria-label=Note></details>' },
  });
  const tab = await open(site.url());
  expect(await tab.on('click', 'More')).toContain('Note');
  await tab.on('fill', 'Note', { value: 'ok' });
  expect(await tab.state(`document.querySelector('input').value`)).toBe('ok');
});

test('a drag in a long list that is drawn afresh shows the items around the new place', async () => {
  const tab =
    await open(`<ul id=list ondragover="event.preventDefault()" ondrop="items.splice(14, 0, items.shift()); draw()"></ul>
    <script>items = Array.from({ length: 60 }, (_, at) => 'Job ' + (at + 1));
    (draw = () => { list.innerHTML = items.map((item) => '<li draggable=true>' + item).join('') })()</script>`);
  expect(await tab.on('drag', 'Job 1', { to: await tab.ref('Job 15') })).toMatch(
    /order is now \(from 5 of 60\): "Job 6",.* "Job 15", "Job 1", "Job 16",.* "Job 24"\./,
  );
});
