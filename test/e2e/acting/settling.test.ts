import { describe, expect, test } from 'vitest';
import { useRig } from '../../harness';
import { opener } from './acting';

const rig = useRig();
const open = opener(rig);

const routes = {
  '/slow': (_, response) => setTimeout(() => response.end('Arrived'), 800),
  '/never': () => {},
  '/chunk.js': (_, response) => setTimeout(() => response.end('show("Arrived")'), 200),
};

async function openWith(handler, options?, more = '') {
  const page = `<button id=go>Go</button><p id=out></p><script>show = (text) => out.textContent = text; go.onclick = async () => { ${handler} }</script>${more}`;
  return open((await rig.serve({ ...routes, '/': page })).url(), options);
}

describe.each(['before', 'after'])('on a site turned on %s the page loaded', (on) => {
  test.each([
    ['a 300 ms timer', `setTimeout(() => show('Arrived'), 300)`],
    ['an 800 ms fetch', `show('Loading'); show(await (await fetch('/slow')).text())`],
    [
      'a request and then a timer',
      `const request = new XMLHttpRequest(); request.onload = () => setTimeout(show, 50, request.response); request.open('GET', '/slow'); request.send()`,
    ],
  ])('a result that comes after %s is in the answer', async (_, handler) => {
    const tab = await openWith(handler, { on });
    expect(await tab.on('click', 'Go')).toContain('Arrived');
  });

  test("the page's own polling and animation are not waited for", async () => {
    const restless = `<script>let turns = 0; setInterval(() => turns++ % 100 || fetch('/never'), 5); (function draw() { requestAnimationFrame(draw) })();
      (async () => { for (;;) await new Promise((later) => setTimeout(later, 7)) })()</script>`;
    const tab = await openWith(`setTimeout(show, 50, 'Arrived')`, { on }, restless);
    const answer = await tab.on('click', 'Go');
    expect(answer).toContain('Arrived');
    if (on === 'before') expect(answer).not.toContain('pending');
  });

  test('a confirm is dismissed and reported, unless the call accepts it', async () => {
    const tab = await openWith(`if (confirm('Delete?')) show('Deleted')`, { on });
    expect(await tab.on('click', 'Go')).toContain('Dismissed the confirm "Delete?"');
    expect(await tab.state('out.textContent')).toBe('');
    await tab.on('click', 'Go', { dialog: 'accept' });
    expect(await tab.state('out.textContent')).toBe('Deleted');
  });
});

test.each([
  ['two frames', `requestAnimationFrame(() => requestAnimationFrame(() => show('Arrived')))`],
  ['a fade-in', `show('Arrived'); out.animate({ opacity: [0, 0, 1] }, 300)`],
  [
    'a script that is loaded',
    `document.head.append(Object.assign(document.createElement('script'), { src: '/chunk.js' }))`,
  ],
  [
    'a change of hash',
    `onhashchange = () => setTimeout(show, 30, 'Arrived'); location.hash = 'next'`,
  ],
  [
    'an answer from a worker',
    `worker.onmessage = ({ data }) => show(data); worker.postMessage('Arrived')`,
  ],
])('a result that comes after %s is in the answer', async (_, handler) => {
  const worker = `<script>worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => postMessage(data); postMessage(0)']))); worker.onmessage = () => ready = true</script>`;
  const tab = await openWith(handler, {}, worker);
  await expect.poll(() => tab.state('window.ready')).toBe(true);
  expect(await tab.on('click', 'Go')).toContain('Arrived');
});

test('a scroll that overlaps a click does not cut its wait short', async () => {
  const tab = await openWith(`show(await (await fetch('/slow')).text())`);
  const ref = await tab.ref('Go');
  const [, answer] = await Promise.all([tab.run('scroll'), tab.run('click', { ref })]);
  expect(answer).toContain('Arrived');
});

test('a loop that the click starts ends the wait, and is said to be pending', async () => {
  const tab = await openWith(`setInterval(() => show(performance.now()), 100)`);
  expect(await tab.on('click', 'Go')).toContain('Still pending: timer');
});

test('a request that is never answered is said to be pending', async () => {
  const tab = await openWith(`fetch('/never')`);
  expect(await tab.on('click', 'Go')).toContain('Still pending: request');
});

test('a prompt gets its answer, an alert is reported, and later dialogs are left to the person', async () => {
  const tab = await openWith(`alert('Hello'); show(prompt('Name?'))`);
  expect(await tab.on('click', 'Go', { dialog: 'Ada' })).toContain('alert "Hello"');
  expect(await tab.state('out.textContent')).toBe('Ada');
  tab.page.once('dialog', (dialog) => dialog.accept());
  expect(await tab.state(`confirm('Mine?')`)).toBe(true);
});

test('wait_for returns when text comes or goes, and refuses when time runs out', async () => {
  const tab = await open('<p id=out>Working</p>');
  expect((await tab.call('wait_for', { text: 'Ready', seconds: 0.1 })).status.code).toBe(
    'DEADLINE_EXCEEDED',
  );
  const waits = [
    tab.run('wait_for', { text: 'ready' }),
    tab.run('wait_for', { text: 'Working', gone: true }),
  ];
  await tab.state(`setTimeout(() => out.textContent = 'Ready', 700)`);
  await Promise.race(waits);
  expect(await tab.state('out.textContent')).toBe('Ready');
  await Promise.all(waits);
});
